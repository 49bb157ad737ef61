"""The coding agents: one entry each, saying how to recognise it, answer it and set it up.

An idle hook loads this module, which is why it does without `typing`.
"""

# How a reminder is sent back.
BLOCK, BLOCK_TWICE, FOLLOW_UP, CANNOT = "block", "block twice", "follow up", "cannot"
# What `install` writes: an entry of some shape in a JSON file, a file of our own, or a block of text.
NESTED, NESTED_AT_TOP, FLAT, SHELLS = "nested", "nested at top", "flat", "shells"
PLUGIN, SCRIPT, TEXT = "plugin", "script", "text"


class Agent:
    def __init__(
        self,
        name: str,
        title: str,
        *,
        form: str,
        file: str,
        event: str = "",
        user_file: str | None = "",  # empty: as `file`, under the home folder
        also: str = "",  # another file that it reads hooks from
        hides_also: bool = False,  # but only while `file` does not exist
        timeout: int = 30,
        comments: bool = False,  # are allowed in `file`
        signs: tuple[str, ...] = (),  # of its use in a workspace, beside the folder of `file`
        todo: str = "",
        tells: tuple[str, ...] = (),  # payload fields, or an event name, that no other agent sends
        reply: str = BLOCK,
        block_alone: bool = False,  # it rejects any other key beside a block
        transcript_names_edits: bool = False,  # as shown by a run of the real client
    ) -> None:
        self.name, self.title, self.form, self.file, self.event = name, title, form, file, event
        self.user_file = file if user_file == "" else user_file
        self.also, self.hides_also = also, hides_also
        self.timeout, self.comments, self.todo = timeout, comments, todo
        self.signs = signs or (file.partition("/")[0],)
        self.tells, self.reply, self.block_alone = tells, reply, block_alone
        self.transcript_names_edits = transcript_names_edits

    def answer(self, reminder: str, notice: str) -> dict[str, object]:
        """`reminder` holds the turn and is for the model. `notice` is for the user."""
        if self.reply == CANNOT or (self.reply == FOLLOW_UP and not reminder):
            return {}
        if self.reply == FOLLOW_UP:
            return {"followup_message": reminder}
        answer: dict[str, object] = {"decision": "block", "reason": reminder} if reminder else {}
        if reminder and self.reply == BLOCK_TWICE:
            answer["hookSpecificOutput"] = {"hookEventName": "Stop", **answer}
        if notice and not (reminder and self.block_alone):
            answer["systemMessage"] = notice
        return answer


_TABLE = (
    Agent(
        "claude", "Claude Code", form=NESTED, file=".claude/settings.json", event="Stop",
        also=".claude/settings.local.json", signs=(".claude", "CLAUDE.md"),
        tells=("prompt_id",), transcript_names_edits=True,
    ),
    Agent(
        "codex", "Codex", form=NESTED, file=".codex/hooks.json", event="Stop", tells=("turn_id",), block_alone=True,
        transcript_names_edits=True, todo="Approve the hook in Codex with /hooks. Until then Codex skips it.",
    ),
    Agent(
        "gemini", "Gemini CLI", form=NESTED, file=".gemini/settings.json", event="AfterAgent", timeout=30_000,
        comments=True, signs=(".gemini", "GEMINI.md"), tells=("AfterAgent",),
    ),
    Agent(
        "copilot", "GitHub Copilot", form=SHELLS, file=".github/hooks/discuss-guard.json", event="agentStop",
        user_file=".copilot/hooks/discuss-guard.json", signs=(".github/hooks", ".github/copilot-instructions.md"),
        tells=("stopReason", "transcriptPath"), reply=BLOCK_TWICE,
    ),
    Agent(
        "qwen", "Qwen Code", form=NESTED, file=".qwen/settings.json", event="Stop", timeout=30_000, comments=True,
        signs=(".qwen", "QWEN.md"), tells=("crons", "context_limit"), transcript_names_edits=True,
    ),
    Agent(
        "droid", "Droid", form=NESTED_AT_TOP, file=".factory/hooks.json", event="Stop", comments=True,
        also=".factory/settings.json", hides_also=True, tells=("tool_execution_count",),
        transcript_names_edits=True,
    ),
    Agent(
        "opencode", "OpenCode", form=PLUGIN, file=".opencode/plugins/discuss-guard.js",
        user_file=".config/opencode/plugins/discuss-guard.js", signs=(".opencode", "opencode.json", "opencode.jsonc"),
    ),
    Agent(
        "kilo", "Kilo", form=PLUGIN, file=".kilo/plugins/discuss-guard.js",
        user_file=".config/kilo/plugin/discuss-guard.js", signs=(".kilo", ".kilocode", "kilo.json", "kilo.jsonc"),
    ),
    Agent(
        "cline", "Cline", form=SCRIPT, file=".cline/hooks/TaskComplete", signs=(".cline", ".clinerules"),
        tells=("taskId", "hookName"), reply=CANNOT,
        todo="Cline cannot be reminded, so add a commit hook to act on its counts: discuss-guard install git",
    ),
    Agent(
        "cursor", "Cursor", form=FLAT, file=".cursor/hooks.json", event="stop", comments=True,
        signs=(".cursor", ".cursorrules"), tells=("cursor_version", "loop_count", "stop"), reply=FOLLOW_UP,
    ),
    Agent(
        "agents-md", "AGENTS.md", form=TEXT, file="AGENTS.md", user_file=None,
        signs=(".windsurf", ".roo", ".kiro", ".trae", ".codebuddy"),
    ),
)  # fmt: skip
AGENTS = {agent.name: agent for agent in _TABLE}
UNKNOWN = Agent("agent", "an agent", form=NESTED, file="")


def detect(payload: dict[str, object], named: Agent | None) -> Agent:
    """The payload decides, since Copilot and Cursor also run the hooks that were set up for Claude Code."""
    clues = {*payload, str(payload.get("hook_event_name"))}
    for agent in reversed(_TABLE):  # Claude Code last: others imitate its payload
        if clues.intersection(agent.tells):
            return agent
    if "timestamp" in payload and named in (None, AGENTS["claude"]):
        return AGENTS["copilot"]  # in VS Code, where its payload is otherwise Claude Code's
    if named and named.reply in (FOLLOW_UP, CANNOT) and "stop_hook_active" in payload:
        return UNKNOWN  # only agents that take a block send that field
    return named or UNKNOWN
