"""Each agent's payload and reply, and the traps that they set."""

import json
import shutil

import pytest

from discuss_guard.agents import AGENTS, EventKind
from discuss_guard.hook.event import native_path
from helpers import KEY, Repo, held, posix_only


def payload_of(agent, cwd, again=False):
    """The fields that each client sends. `again` is the stop after we held it."""
    common = {
        "session_id": "s",
        "transcript_path": "",
        "cwd": cwd,
        "hook_event_name": "Stop",
        "stop_hook_active": again,
    }
    plugin = {"hook_event_name": "session.idle", "session_id": "s", "cwd": cwd, "status": "completed"}
    return {
        "claude": {**common, "prompt_id": "p", "last_assistant_message": "Done"},
        "codex": {**common, "turn_id": "t", "last_assistant_message": "Done"},
        "gemini": {**common, "hook_event_name": "AfterAgent", "timestamp": "t", "prompt": "Go"},
        "copilot": {
            "sessionId": "s", "timestamp": 1, "cwd": cwd, "transcriptPath": "", "stopReason": "end_turn",
            "stop_hook_active": again,
        },
        "vscode": {**common, "timestamp": "t"},
        "qwen": {**common, "timestamp": "t", "prompt_id": "p", "crons": [], "context_limit": 1},
        "droid": {**common, "message_id": "m", "tool_execution_count": 1},
        "qoder": {**common, "permission_mode": "default", "last_assistant_message": "Done"},
        "augment": {
            "hook_event_name": "Stop", "conversation_id": "s", "workspace_roots": [cwd], "agent_stop_cause": "end_turn",
        },
        "trae": {**common, "workspace_roots": [cwd], "loop_count": int(again)},
        "opencode": plugin,
        "kilo": plugin,
        "cline": {"taskId": "s", "workspaceRoots": [cwd], "hookName": "agent_end", "turn": {"status": "completed"}},
        "cursor": {
            "conversation_id": "s", "generation_id": "g", "hook_event_name": "stop", "cursor_version": "2",
            "workspace_roots": [cwd], "transcript_path": None, "status": "completed", "loop_count": int(again),
        },
    }[agent]  # fmt: skip


BLOCK = ["decision", "reason"]


REPLIES = {
    **dict.fromkeys(["claude", "codex", "gemini", "qwen", "droid", "opencode", "kilo", "qoder", "trae"], BLOCK),
    **dict.fromkeys(["copilot", "vscode", "augment"], (*BLOCK, "hookSpecificOutput")),
    "cursor": ["followup_message"],
}


def test_every_agent_has_a_case_here():
    assert AGENTS.keys() - REPLIES.keys() == {"cline", "agents-md"}


@pytest.mark.parametrize("agent", REPLIES)
def test_first_stop_and_continuation(nearly_stale, agent):
    repo, flag = nearly_stale, ["--agent", {"vscode": "copilot", "trae": "claude"}.get(agent, agent)]
    reply = repo.turns(1, *flag, payload=payload_of(agent, str(repo.path)))
    assert list(reply) == list(REPLIES[agent])
    assert KEY in json.dumps(reply)
    assert repo.turns(1, *flag, payload=payload_of(agent, str(repo.path), again=True)) == {}
    assert repo.saved_count() == 3
    assert held(repo.turns(1, *flag, payload=payload_of(agent, str(repo.path))))


@pytest.mark.parametrize(
    ("agent", "fields"),
    [
        *[("claude", {"hook_event_name": name}) for name in ("PreToolUse", "SubagentStop", "SessionStart")],
        ("codex", {"hook_event_name": "PostToolUse"}),
        ("gemini", {"hook_event_name": "AfterTool"}),
        ("cursor", {"hook_event_name": "postToolUse"}),
        ("copilot", {"toolName": "view", "toolArgs": {}}),
        ("copilot", {"toolName": "view", "toolArgs": {}, "toolResult": {}}),
        ("copilot", {"trigger": "auto"}),
        ("cline", {"hookName": "tool_result"}),
    ],
)
def test_another_event_gets_an_empty_reply_and_counts_nothing(nearly_stale, agent, fields):
    stop = payload_of(agent, str(nearly_stale.path))
    assert nearly_stale.turns(1, "--agent", agent, payload={**stop, **fields}) == {}
    assert nearly_stale.saved_count() == 2
    nearly_stale.hook("--agent", agent, payload=stop)
    assert nearly_stale.saved_count() == 3


@pytest.mark.parametrize(
    "fields",
    [
        {"reason": "complete"},
        {"prompt": "Go"},
        {"source": "resume"},
        {"error": {"message": "Failed"}},
        {"transcriptPath": "", "agentName": "task"},
        {"stopReason": "end_turn", "stop_hook_active": False, "agentName": "task", "response": "Done"},
        {"stopReason": "end_turn", "stop_hook_active": False, "agentId": "a", "parentAgentId": "s"},
    ],
)
def test_copilots_other_nameless_events_are_not_stops(nearly_stale, fields):
    payload = {"sessionId": "s", "timestamp": 1, "cwd": str(nearly_stale.path), **fields}
    assert nearly_stale.turns(1, "--agent", "copilot", payload=payload) == {}
    assert nearly_stale.saved_count() == 2


def test_clines_editor_extension_names_its_stop_after_the_script(nearly_stale):
    nearly_stale.turns(1, payload={**payload_of("cline", str(nearly_stale.path)), "hookName": "TaskComplete"})
    assert nearly_stale.saved_count() == 3


def test_augment_is_not_held_when_the_user_interrupts_it(nearly_stale):
    payload = {**payload_of("augment", str(nearly_stale.path)), "agent_stop_cause": "interrupted"}
    assert nearly_stale.turns(1, payload=payload) == {}


def test_cline_counts_but_is_never_held(nearly_stale):
    payload = payload_of("cline", str(nearly_stale.path))
    assert nearly_stale.turns(2, payload=payload) == {}
    nearly_stale.turns(1, payload={**payload, "turn": {"status": "aborted"}})
    assert nearly_stale.saved_count() == 4


@pytest.mark.parametrize("agent", ["cursor", "copilot", "vscode", "qwen"])
def test_the_payload_beats_the_flag_and_the_project_variable(nearly_stale, agent):
    payload, env = payload_of(agent, str(nearly_stale.path)), {"CLAUDE_PROJECT_DIR": str(nearly_stale.path)}
    assert list(nearly_stale.turns(1, "--agent", "claude", payload=payload, env=env)) == list(REPLIES[agent])


def test_vs_code_finds_the_block_where_it_looks(nearly_stale):
    reply = nearly_stale.turns(1, payload=payload_of("vscode", str(nearly_stale.path)))
    assert reply["hookSpecificOutput"] == {"hookEventName": "Stop", "decision": "block", "reason": reply["reason"]}


def test_codex_gets_no_other_key_beside_a_block():
    hook = AGENTS["codex"].hook(EventKind.STOP)
    assert list(hook.answer("reminder", "notice")) == BLOCK
    assert hook.answer("", "notice") == {"systemMessage": "notice"}


def test_an_idle_stop_ends_cursors_continuation(nearly_stale):
    payload = payload_of("cursor", str(nearly_stale.path))
    assert held(nearly_stale.turns(1, payload=payload))
    assert nearly_stale.hook(payload=payload) == {}
    assert held(nearly_stale.turns(1, payload=payload))


def test_where_the_workspace_is_looked_for(repo, tmp_path):
    other, elsewhere = Repo.create(tmp_path / "other"), Repo.create(tmp_path / "elsewhere")
    (repo.path / "src").mkdir()
    ways = [
        (elsewhere, {"cwd": str(repo.path / "src")}, {}),
        (elsewhere, {"workspace_roots": ["/no/such", str(other.path), str(repo.path)]}, {}),
        (elsewhere, {"workspace_roots": []}, {"CURSOR_PROJECT_DIR": str(repo.path)}),
        (elsewhere, {"cwd": str(elsewhere.path)}, {"CLAUDE_PROJECT_DIR": str(repo.path / "src")}),
        (repo, {"workspaceRoots": []}, {}),
    ]
    other.edit()
    for count, (started_in, fields, env) in enumerate(ways):
        repo.edit()
        started_in.hook(payload={"stop_hook_active": False, **fields}, env=env)
        assert repo.saved_count() == count
    assert other.saved_count() == 0


def test_the_search_stops_at_the_top_of_the_repository(folder):
    folder.edit()
    Repo.create(folder.path / "inner").hook()
    assert list(folder.files()) == [f".discuss/{KEY}/outline.md"]


def test_cursors_windows_roots():
    assert native_path("/c:/code", "nt") == "c:/code"
    assert native_path("/c:/code", "posix") == "/c:/code"


@pytest.mark.parametrize("agent", ["claude", "codex", "qwen", "droid"])
def test_the_other_conversation_is_not_held_and_leaves_the_round(nearly_stale, tmp_path, agent):
    def stop(session, text):
        (tmp_path / session).write_text(json.dumps({"text": text}))
        fields = {"session_id": session, "transcript_path": str(tmp_path / session)}
        return nearly_stale.hook(payload={**payload_of(agent, str(nearly_stale.path)), **fields})

    nearly_stale.edit()
    assert stop("bystander", "src/main.py") == stop("bystander", "src/main.py") == {}
    assert nearly_stale.saved_count() == 2
    assert held(stop("editor", f"C:\\code\\.discuss\\{KEY}".replace("/", "\\")))


@pytest.mark.parametrize("case", ["missing", "empty", "escaped", "subagent", "gemini"])
def test_when_the_transcript_does_not_rule_the_conversation_out(repo, tmp_path, case):
    repo.turns(3, key="缓存")
    transcripts = Repo(tmp_path)
    if case != "missing":
        transcripts.write("t.jsonl", {"empty": "", "escaped": json.dumps(".discuss/缓存")}.get(case, "other things"))
    if case == "subagent":
        transcripts.write("t/subagents/agent-1.jsonl", ".discuss/缓存")
    payload = payload_of("gemini" if case == "gemini" else "claude", str(repo.path))
    assert held(repo.turns(1, key="缓存", payload={**payload, "transcript_path": str(tmp_path / "t.jsonl")}))


PLUGIN_HOST = """
const { DiscussGuard } = await import(process.argv[1]);
const calls = [];
const log = async (call) => calls.push(call);
const get = async ({ path }) => ({ data: { parentID: path.id === "child" ? "s" : undefined } });
const client = { session: { get, promptAsync: log }, tui: { showToast: log } };
const plugin = await DiscussGuard({ client, directory: process.cwd() });
const send = (type, sessionID, more) => plugin.event({ event: { type, properties: { sessionID, ...more } } });
await send("session.idle", "child");
await send("session.error", "s", { error: { name: "MessageAbortedError" } });
await send("session.idle", "s");
await plugin["chat.message"]({ sessionID: "s", agent: "plan" });
await send("session.idle", "s");
await send("session.idle", "s");
console.log(JSON.stringify(calls));
"""


@posix_only
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_plugin_prompts_once_and_not_for_a_subagent_or_an_aborted_turn(nearly_stale):
    nearly_stale.guard("install", "opencode")
    module = nearly_stale.write("plugin.mjs", nearly_stale.read(".opencode/plugins/discuss-guard.js"))
    nearly_stale.edit()
    (call,) = json.loads(nearly_stale.run("node", "--input-type=module", "-e", PLUGIN_HOST, module).stdout)
    assert (call["path"], call["body"]["agent"]) == ({"id": "s"}, "plan")
    assert KEY in call["body"]["parts"][0]["text"]


def test_two_calls_for_each_of_cursors_stops_cannot_make_it_loop(nearly_stale):
    nearly_stale.write(".discuss-guard.yaml", "remind: every-stop")
    nearly_stale.edit()
    payloads = [{**payload_of("cursor", str(nearly_stale.path)), "loop_count": stop} for stop in (0, 0, 1, 1)]
    assert [held(nearly_stale.hook(payload=payload)) for payload in payloads] == [True, False, False, False]


def test_an_aborted_continuation_ends_the_turn(nearly_stale):
    payload = payload_of("opencode", str(nearly_stale.path))
    assert held(nearly_stale.turns(1, payload=payload))
    nearly_stale.hook(payload={**payload, "status": "aborted"})
    assert held(nearly_stale.turns(1, payload=payload))
