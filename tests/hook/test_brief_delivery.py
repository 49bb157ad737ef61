"""When each agent gets the brief, so that it stands once in what the model sees."""

import concurrent.futures
import json
import shutil

import pytest

from discuss_guard.hook.main import answer
from helpers import CONFIG, KEY, posix_only

TITLE = "Take on no runtime dependency"
TOOL = {"hook_event_name": "PostToolUse", "tool_input": {"command": "ls"}}
SUBAGENT = {"hook_event_name": "SubagentStart", "agent_id": "a"}


@pytest.fixture
def decided(repo):
    repo.edit()
    repo.write(f".discuss/{KEY}/decisions/D01-supply.md", f"# {TITLE}\n\n- **Status**: confirmed\n")
    return repo


def start(source="startup", **fields):
    return {"hook_event_name": "SessionStart", "source": source, **fields}


def payload(repo, fields):
    return {"session_id": "s", "cwd": str(repo.path), **fields}


def reply_to(repo, agent, fields, env=None):
    with repo.entered(env):
        return answer("context", ["--agent", agent], lambda: payload(repo, fields))[0]


def briefs(repo, agent, *calls, env=None):
    return [int(TITLE in str(reply_to(repo, agent, fields, env))) for fields in calls]


@pytest.mark.parametrize(
    ("agent", "fields", "keys"),
    [
        *[(agent, start(), ["hookSpecificOutput"]) for agent in ("claude", "codex", "qwen", "droid")],
        ("gemini", {"hook_event_name": "BeforeAgent", "prompt": "Go"}, ["hookSpecificOutput"]),
        ("copilot", {"source": "new", "timestamp": 1}, ["additionalContext", "hookSpecificOutput"]),
        ("claude", start("new", timestamp="t"), ["additionalContext", "hookSpecificOutput"]),
        ("kilo", {"hook_event_name": "experimental.chat.system.transform"}, ["additionalContext"]),
        ("cursor", {"hook_event_name": "sessionStart", "cursor_version": "2"}, ["additional_context"]),
    ],
)
def test_each_agent_gets_it_in_its_own_form(decided, agent, fields, keys):
    reply = reply_to(decided, agent, fields)
    assert list(reply) == keys
    assert TITLE in str(reply[keys[0]])


@pytest.mark.parametrize("agent", ["claude", "codex", "droid"])
def test_a_history_keeps_it_until_a_compaction(decided, agent):
    calls = [start(), TOOL, start("resume"), start("compact"), start("resume"), SUBAGENT, SUBAGENT]
    assert briefs(decided, agent, *calls) == [1, 0, 0, 1, 0, 1, 0]


def test_gemini_gets_it_with_the_first_prompt_of_a_session(decided):
    prompt = {"hook_event_name": "BeforeAgent", "prompt": "Go", "timestamp": "t"}
    assert briefs(decided, "gemini", prompt, prompt, prompt | {"session_id": "cleared"}) == [1, 0, 1]


def test_qwen_gets_it_at_each_start_and_its_subagent_with_a_tool(decided):
    calls = [start(), TOOL, start("resume"), start("compact"), TOOL | {"agent_id": "a"}, TOOL | {"agent_id": "a"}]
    assert briefs(decided, "qwen", *calls) == [1, 0, 1, 1, 1, 0]


def test_copilot_gets_it_from_one_of_three_entries_at_each_start(decided):
    for timestamp, source in enumerate(["new", "resume"]):
        as_claude = start(source, timestamp=str(timestamp))
        assert briefs(decided, "claude", as_claude, as_claude) == [1, 0]
        assert briefs(decided, "copilot", {"source": source, "timestamp": timestamp}) == [0]
    assert briefs(decided, "copilot", {"agentId": "a", "parentAgentId": "s", "timestamp": 3}) == [1]
    assert briefs(decided, "claude", {"agent_id": "a", "timestamp": "3"}) == [0]


def test_copilot_gets_it_with_the_first_tool_after_a_compaction(decided):
    tool = {"toolArgs": {}, "toolResult": {}}
    calls = [{"source": "new"}, tool, {"trigger": "auto"}, tool, tool, {"source": "resume"}]
    timed = [fields | {"timestamp": number} for number, fields in enumerate(calls)]
    assert briefs(decided, "copilot", *timed) == [1, 0, 0, 1, 0, 0]


@pytest.mark.parametrize("agent", ["claude", "copilot"])
def test_a_cache_that_cannot_be_written_does_not_cost_it(decided, agent):
    env = {"XDG_CACHE_HOME": str(decided.write("file", ""))}
    assert briefs(decided, agent, start(), TOOL, env=env) == [1, 0]


def test_many_starts_at_once_give_one(decided):
    stdin = json.dumps(payload(decided, start()))
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        calls = [pool.submit(decided.installed, "context", stdin=stdin) for _ in range(4)]
    assert sorted(call.result().stdout.count(TITLE) for call in calls) == [0, 0, 0, 1]


def test_droid_gets_no_output_where_there_is_no_brief(decided):
    def output(stdin):
        done = decided.installed("session-start", "--agent", "droid", stdin=stdin)
        assert done.returncode == 0
        return done.stdout + done.stderr

    assert TITLE in output(json.dumps(payload(decided, start())))
    decided.write(CONFIG, "brief: false\n")
    assert output(json.dumps(payload(decided, start(session_id="other")))) == output("junk") == ""


PLUGIN_HOST = """
const { DiscussGuard } = await import(process.argv[1]);
const plugin = await DiscussGuard({ client: {}, directory: process.cwd() });
const transform = plugin["experimental.chat.system.transform"];
const first = { system: ["prompt"] };
const second = { system: ["prompt"] };
await transform({ sessionID: "s" }, {});
await transform({ sessionID: "s" }, first);
await transform({ sessionID: "s" }, first);
process.env.PATH = "";
await transform({ sessionID: "s" }, second);
console.log(JSON.stringify([first.system, second.system]));
"""


@posix_only
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("is_on_path", [True, False])
def test_the_plugin_keeps_it_in_memory_and_never_throws(decided, is_on_path):
    decided.guard("install", "opencode")
    module = decided.write("plugin.mjs", decided.read(".opencode/plugins/discuss-guard.js"))
    env = {} if is_on_path else {"PATH": str(decided.path)}
    done = decided.run(shutil.which("node"), "--input-type=module", "-e", PLUGIN_HOST, module, env=env)
    (first,), (second,) = json.loads(done.stdout)
    assert (second, done.stderr) == (first, "")
    assert first.startswith("prompt\n\n") and first.count(TITLE) == 1 if is_on_path else first == "prompt"
