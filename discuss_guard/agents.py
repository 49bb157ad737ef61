"""The coding agents: one entry each, saying how to recognise it, answer it and set it up."""

import enum


class EventKind(enum.Enum):
    """When an agent calls us. `hook.HANDLERS` has a row for each kind."""

    STOP = enum.auto()
    TOOL = enum.auto()
    """A tool has run."""
    COMPACTION = enum.auto()
    """The conversation is cut down to a summary, which may lack our notes."""
    START = enum.auto()
    """A conversation starts or is resumed."""
    SUBAGENT = enum.auto()
    """A subagent starts."""


class BriefPlace(enum.Enum):
    """Where an agent keeps the brief, which decides when it needs it again."""

    HISTORY = enum.auto()
    """It stays until a compaction."""
    FIRST_MESSAGE = enum.auto()
    """It is lost at a compaction and at a resume. The compaction hook cannot give it again."""
    SYSTEM_PROMPT = enum.auto()
    """A new one replaces the old one."""


class Reply(enum.Enum):
    """How a reminder or a note is sent back."""

    BLOCK = enum.auto()
    """Keeps the agent from stopping."""
    BLOCK_WITHOUT_NOTICE = enum.auto()
    """A block, for an agent that refuses any other key beside it."""
    BLOCK_WITH_NESTED_COPY = enum.auto()
    """A block, repeated inside `hookSpecificOutput` for an agent that looks only there."""
    FOLLOW_UP = enum.auto()
    NOTE = enum.auto()
    NESTED_NOTE = enum.auto()
    NESTED_NOTE_OR_NOTHING = enum.auto()
    """For an agent that would pass an empty reply to the model as text."""
    NOTE_WITH_NESTED_COPY = enum.auto()
    """Copilot's CLI reads the one and VS Code the other."""
    CURSOR_NOTE = enum.auto()
    CLINE_NOTE = enum.auto()
    NO_REPLY = enum.auto()


class HookForm(enum.Enum):
    """What `install` writes."""

    NESTED = enum.auto()
    """A JSON entry in a group, under `hooks` and the event."""
    NESTED_AT_TOP = enum.auto()
    """As NESTED, without the outer `hooks`."""
    FLAT = enum.auto()
    """A JSON entry with no group."""
    SHELLS = enum.auto()
    """As FLAT, with one command for each shell."""
    PLUGIN = enum.auto()
    SCRIPT = enum.auto()
    TEXT = enum.auto()
    """A block of instructions."""


class Hook:
    """An event at which an agent calls us."""

    def __init__(
        self,
        kind: EventKind,
        event: str,  # the agent's name for it
        *,
        event_in_payload: str | None = None,  # where the payload has another name for it
        matcher: str | None = None,  # limits the calls, as to certain tools
        matches_source: bool = False,  # the matcher is A|B, and the payload's `source` is one of those
        reply: Reply = Reply.BLOCK,
    ) -> None:
        self.kind = kind
        self.event = event
        self.event_in_payload = event_in_payload
        self.matcher = matcher
        self.sources = matcher.split("|") if matcher and matches_source else []
        self.reply = reply

    def is_for(self, event: str, source: object) -> bool:
        """The source is checked here too, since some agents ignore matchers."""
        return event in (self.event, self.event_in_payload) and (not self.sources or source in self.sources)

    def answer(self, text: str | None, notice: str | None) -> dict[str, object]:
        """The JSON reply. `text` is for the model, and at a stop it holds the turn. `notice` is for the user."""
        event = "Stop" if self.kind == EventKind.STOP else self.event_in_payload or self.event
        block = {"decision": "block", "reason": text}
        note = {"additionalContext": text}
        nested_note = {"hookSpecificOutput": {"hookEventName": event, **note}}
        answers: dict[Reply, dict[str, object]] = {
            Reply.BLOCK: {**block},
            Reply.BLOCK_WITHOUT_NOTICE: {**block},
            Reply.BLOCK_WITH_NESTED_COPY: {**block, "hookSpecificOutput": {"hookEventName": event, **block}},
            Reply.FOLLOW_UP: {"followup_message": text},
            Reply.NOTE: {**note},
            Reply.NESTED_NOTE: {**nested_note},
            Reply.NESTED_NOTE_OR_NOTHING: {**nested_note},
            Reply.NOTE_WITH_NESTED_COPY: {**note, **nested_note},
            Reply.CURSOR_NOTE: {"additional_context": text},
            Reply.CLINE_NOTE: {"contextModification": text},
            Reply.NO_REPLY: {},
        }
        answer = answers[self.reply] if text else {}
        shows_notice = self.reply in (Reply.BLOCK, Reply.BLOCK_WITH_NESTED_COPY)
        if notice and (shows_notice or (self.reply == Reply.BLOCK_WITHOUT_NOTICE and not text)):
            answer["systemMessage"] = notice
        return answer


class Agent:
    """A plain class, since an idle hook loads it and `dataclasses` or `typing` would add 5 ms or more."""

    def __init__(
        self,
        name: str,
        title: str,
        *,
        form: HookForm,
        file: str,
        hooks: tuple[Hook, ...],
        user_file: str | None = None,  # under the home folder, where that differs from `file`
        secondary_file: str | None = None,  # another file that it reads hooks from
        hides_secondary_file: bool = False,  # it reads that only while `file` does not exist
        timeout: int = 30,  # 30 seconds, in the unit of its settings
        shortest_timeout: int = 1,  # one second, likewise
        windows_shells: tuple[str, ...] = ("cmd",),  # it uses the first of these that is there
        windows_field: str | None = None,  # the field of an entry that holds a command for Windows alone
        allows_comments: bool = False,
        project_markers: tuple[str, ...] = (),  # paths that show its use; by default, the folder of `file`
        todo: str | None = None,
        ties_approval_to_command: bool = False,  # it skips a changed command until the user approves it again
        payload_markers: tuple[str, ...] = (),  # fields, or an event name, that no other agent sends
        transcript_names_edits: bool = False,  # as shown by a run of the real client
        brief_place: BriefPlace = BriefPlace.HISTORY,
    ) -> None:
        self.name = name
        self.title = title
        self.form = form
        self.file = file
        self.folder = file.partition("/")[0]
        self.hooks = hooks
        self.user_file = user_file or file
        self.secondary_file = secondary_file
        self.hides_secondary_file = hides_secondary_file
        self.timeout = timeout
        self.shortest_timeout = shortest_timeout
        self.windows_shells = windows_shells
        self.windows_field = windows_field
        self.allows_comments = allows_comments
        self.project_markers = project_markers or (self.folder,)
        self.todo = todo
        self.ties_approval_to_command = ties_approval_to_command
        self.payload_markers = payload_markers
        self.transcript_names_edits = transcript_names_edits
        self.brief_place = brief_place

    def hook(self, kind: EventKind) -> Hook:
        """Its hook of this kind. If it has none, it runs another agent's, which is Claude Code's if that has one."""
        return next(hook for agent in (self, *_TABLE) for hook in agent.hooks if hook.kind == kind)

    @property
    def reply(self) -> Reply:
        """How it is reminded at a stop."""
        return self.hook(EventKind.STOP).reply


_COMPACTED_SESSION = Hook(
    EventKind.COMPACTION, "SessionStart", matcher="compact", matches_source=True, reply=Reply.NESTED_NOTE
)
_SUBAGENT_START = Hook(EventKind.SUBAGENT, "SubagentStart", reply=Reply.NESTED_NOTE)
_PLUGIN_HOOKS = (
    Hook(EventKind.STOP, "session.idle"),
    Hook(EventKind.TOOL, "tool.execute.after", reply=Reply.NOTE),
    Hook(EventKind.COMPACTION, "session.compacted", reply=Reply.NO_REPLY),
    Hook(EventKind.START, "experimental.chat.system.transform", reply=Reply.NOTE),
)


def _session_start(sources: str) -> Hook:
    return Hook(EventKind.START, "SessionStart", matcher=sources, matches_source=True, reply=Reply.NESTED_NOTE)


def _after_tools(matcher: str, event: str = "PostToolUse") -> Hook:
    return Hook(EventKind.TOOL, event, matcher=matcher, reply=Reply.NESTED_NOTE)


_TABLE = (
    Agent(
        "claude",
        "Claude Code",
        form=HookForm.NESTED,
        file=".claude/settings.json",
        hooks=(
            Hook(EventKind.STOP, "Stop"),
            _after_tools("Read|Edit|Write|NotebookEdit|Bash|PowerShell"),
            _COMPACTED_SESSION,
            _session_start("startup|resume|clear|fork"),
            _SUBAGENT_START,
        ),
        secondary_file=".claude/settings.local.json",
        windows_shells=("sh", "powershell"),
        project_markers=(".claude", "CLAUDE.md"),
        payload_markers=("prompt_id",),
        transcript_names_edits=True,
    ),
    Agent(
        "codex",
        "Codex",
        form=HookForm.NESTED,
        file=".codex/hooks.json",
        hooks=(
            Hook(EventKind.STOP, "Stop", reply=Reply.BLOCK_WITHOUT_NOTICE),
            _after_tools("Bash|apply_patch"),
            _COMPACTED_SESSION,
            _session_start("startup|clear"),  # at a resume it would add the brief to the one that it has
            _SUBAGENT_START,
        ),
        windows_shells=("powershell",),
        windows_field="commandWindows",
        todo="Approve the hook in Codex with /hooks. Until then Codex skips it.",
        ties_approval_to_command=True,
        payload_markers=("turn_id",),
        transcript_names_edits=True,
    ),
    Agent(
        "gemini",
        "Gemini CLI",
        form=HookForm.NESTED,
        file=".gemini/settings.json",
        hooks=(
            Hook(EventKind.STOP, "AfterAgent"),
            _after_tools("^(read_file|replace|write_file|run_shell_command)$", "AfterTool"),
            # Text from its SessionStart is dropped after /clear, and makes a resume lose the user's prompt.
            Hook(EventKind.START, "BeforeAgent", reply=Reply.NESTED_NOTE),
        ),
        windows_shells=("powershell",),
        timeout=30_000,
        shortest_timeout=1000,
        allows_comments=True,
        project_markers=(".gemini", "GEMINI.md"),
        payload_markers=("AfterAgent", "AfterTool", "BeforeAgent"),
    ),
    Agent(
        "copilot",
        "GitHub Copilot",
        form=HookForm.SHELLS,
        file=".github/hooks/discuss-guard.json",
        hooks=(
            Hook(EventKind.STOP, "agentStop", reply=Reply.BLOCK_WITH_NESTED_COPY),
            Hook(
                EventKind.TOOL,
                "postToolUse",
                event_in_payload="PostToolUse",
                matcher="view|edit|create|apply_patch|bash|powershell",
                reply=Reply.NOTE_WITH_NESTED_COPY,
            ),
            Hook(EventKind.COMPACTION, "preCompact", event_in_payload="PreCompact", reply=Reply.NO_REPLY),
            Hook(EventKind.START, "sessionStart", event_in_payload="SessionStart", reply=Reply.NOTE_WITH_NESTED_COPY),
            Hook(
                EventKind.SUBAGENT, "subagentStart", event_in_payload="SubagentStart", reply=Reply.NOTE_WITH_NESTED_COPY
            ),
        ),
        user_file=".copilot/hooks/discuss-guard.json",
        windows_shells=("powershell",),
        windows_field="powershell",
        project_markers=(".github/hooks", ".github/copilot-instructions.md"),
        payload_markers=("stopReason", "transcriptPath", "toolArgs"),
        brief_place=BriefPlace.FIRST_MESSAGE,
    ),
    Agent(
        "qwen",
        "Qwen Code",
        form=HookForm.NESTED,
        file=".qwen/settings.json",
        hooks=(
            Hook(EventKind.STOP, "Stop"),
            _after_tools("^(read_file|edit|write_file|run_shell_command)$"),
            _COMPACTED_SESSION,
            _session_start("startup|resume|clear"),
        ),
        timeout=30_000,  # milliseconds. Newer versions read a value below 1000 as seconds.
        allows_comments=True,
        project_markers=(".qwen", "QWEN.md"),
        payload_markers=("crons", "context_limit", "tool_call_id"),
        transcript_names_edits=True,
        brief_place=BriefPlace.SYSTEM_PROMPT,
    ),
    Agent(
        "droid",
        "Droid",
        form=HookForm.NESTED_AT_TOP,
        file=".factory/hooks.json",
        hooks=(
            Hook(EventKind.STOP, "Stop"),
            _after_tools("Read|Edit|Create|ApplyPatch|Execute"),
            Hook(EventKind.START, "SessionStart", reply=Reply.NESTED_NOTE_OR_NOTHING),
        ),
        secondary_file=".factory/settings.json",
        hides_secondary_file=True,
        allows_comments=True,
        payload_markers=("tool_execution_count",),
        transcript_names_edits=True,
    ),
    Agent(
        "opencode",
        "OpenCode",
        form=HookForm.PLUGIN,
        file=".opencode/plugins/discuss-guard.js",
        hooks=_PLUGIN_HOOKS,
        user_file=".config/opencode/plugins/discuss-guard.js",
        project_markers=(".opencode", "opencode.json", "opencode.jsonc"),
        brief_place=BriefPlace.SYSTEM_PROMPT,
    ),
    Agent(
        "kilo",
        "Kilo",
        form=HookForm.PLUGIN,
        file=".kilo/plugins/discuss-guard.js",
        hooks=_PLUGIN_HOOKS,
        user_file=".config/kilo/plugin/discuss-guard.js",
        project_markers=(".kilo", ".kilocode", "kilo.json", "kilo.jsonc"),
        brief_place=BriefPlace.SYSTEM_PROMPT,
    ),
    Agent(
        "cline",
        "Cline",
        form=HookForm.SCRIPT,
        file=".clinerules/hooks/TaskComplete",
        hooks=(
            Hook(EventKind.STOP, "TaskComplete", event_in_payload="agent_end", reply=Reply.NO_REPLY),
            Hook(EventKind.TOOL, "PostToolUse", event_in_payload="tool_result", reply=Reply.CLINE_NOTE),
        ),
        user_file="Documents/Cline/Hooks/TaskComplete",
        secondary_file=".cline/hooks/TaskComplete",
        windows_shells=("powershell",),
        project_markers=(".cline", ".clinerules"),
        todo="Cline cannot be reminded, so add a commit hook to act on its counts: discuss-guard install git",
        payload_markers=("taskId", "hookName"),
    ),
    Agent(
        "cursor",
        "Cursor",
        form=HookForm.FLAT,
        file=".cursor/hooks.json",
        hooks=(
            Hook(EventKind.STOP, "stop", reply=Reply.FOLLOW_UP),
            Hook(EventKind.TOOL, "postToolUse", matcher="Read|Write|Shell", reply=Reply.CURSOR_NOTE),
            Hook(EventKind.COMPACTION, "preCompact", reply=Reply.NO_REPLY),
            Hook(EventKind.START, "sessionStart", reply=Reply.CURSOR_NOTE),
        ),
        allows_comments=True,
        project_markers=(".cursor", ".cursorrules"),
        windows_shells=("powershell",),
        payload_markers=("cursor_version",),
    ),
    Agent("qoder", "Qoder", form=HookForm.NESTED, file=".qoder/settings.json", hooks=(Hook(EventKind.STOP, "Stop"),)),
    Agent(
        "augment",
        "Augment",
        form=HookForm.NESTED,
        file=".augment/settings.json",
        hooks=(Hook(EventKind.STOP, "Stop", reply=Reply.BLOCK_WITH_NESTED_COPY),),
        timeout=30_000,
        shortest_timeout=1000,
        payload_markers=("agent_stop_cause",),
    ),
    Agent(
        "agents-md",
        "AGENTS.md",
        form=HookForm.TEXT,
        file="AGENTS.md",
        hooks=(),
        project_markers=(".windsurf", ".roo", ".kiro", ".trae", ".codebuddy"),
    ),
)
AGENTS = {agent.name: agent for agent in _TABLE}
UNKNOWN = Agent("agent", "an agent", form=HookForm.NESTED, file="", hooks=AGENTS["claude"].hooks)
# Copilot's payloads do not name their event. The first of these fields that one has shows it.
_EVENTS_BY_FIELD = {
    "toolResult": "postToolUse",
    "toolName": "preToolUse",
    "toolArgs": "preToolUse",
    "trigger": "preCompact",
    "initialPrompt": "sessionStart",
    "source": "sessionStart",
    "agentName": "subagentStart",  # or its stop, at which only the stop hook is called
    "parentAgentId": "subagentStart",  # likewise: it sends an agentStop for each subagent
    "agent_id": "subagentStart",
    "stopReason": "agentStop",
    "stop_hook_active": "agentStop",
    "timestamp": "another event",  # such as sessionEnd, userPromptSubmitted or errorOccurred
}


def event_kind(payload: dict[str, object]) -> EventKind | None:
    """None for an event that we have no hook for. A payload that shows no event is a stop.

    Any agent's name for an event counts, since agents run each other's hooks.
    """
    names = [payload.get("hook_event_name"), payload.get("hookName")]
    names += [event for field, event in _EVENTS_BY_FIELD.items() if field in payload]
    name = next((name for name in names if name and isinstance(name, str)), None)
    if name is None:
        return EventKind.STOP
    hooks = [hook for agent in _TABLE for hook in agent.hooks]
    return next((hook.kind for hook in hooks if hook.is_for(name, payload.get("source"))), None)


def detect(payload: dict[str, object], configured: Agent) -> Agent:
    """The agent that sent the payload. `configured` is the one that --agent names, or UNKNOWN.

    The payload decides, since Copilot and Cursor also run the hooks that were set up for Claude Code.
    """
    markers = {*payload, str(payload.get("hook_event_name"))}
    for agent in reversed(_TABLE):  # Claude Code last, as others imitate its payload
        if markers.intersection(agent.payload_markers):
            return agent
    if "timestamp" in payload and configured in (UNKNOWN, AGENTS["claude"]):
        return AGENTS["copilot"]  # in VS Code, where its payload is otherwise Claude Code's
    if "stop_hook_active" in payload:  # only agents that take a block send that field
        return UNKNOWN if configured.reply in (Reply.FOLLOW_UP, Reply.NO_REPLY) else configured
    cursor = AGENTS["cursor"]
    if "loop_count" in markers or cursor.hook(EventKind.STOP).event in markers:
        return cursor
    return configured
