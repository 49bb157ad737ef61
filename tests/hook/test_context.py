"""The context hook: each agent's payload and reply, and what must never disturb a tool call."""

import concurrent.futures
import json
import os
import shutil
import sys

import pytest

from discuss_guard.agents import AGENTS, UNKNOWN, EventKind, detect
from discuss_guard.hook.context.tool_files import files_of
from discuss_guard.hook.main import answer
from discuss_guard.sources.disk.user_cache import cache_folder
from helpers import CONFIG, GUARD, KEY, Repo, posix_only

DECISION = f".discuss/{KEY}/decisions/D01-retry.md"
DECISION_TEXT = "# Retry 3 times\n\n- **Status**: confirmed\n- **Applies to**: `app.*`\n\n## Why\n\nIt is enough.\n"
NOTE = (
    "Automatic note from discuss-guard. An earlier decision of this team applies to src/app.py: Retry 3 times. "
    f"Why: It is enough. ({DECISION}). If a change goes against it, the user needs to know first."
)
PATCH = "*** Begin Patch\n*** Add File: new.py\n+a\n*** Update File: src/app.py\n@@\n-a\n+b\n*** End Patch\n"


@pytest.fixture
def decided(repo):
    repo.edit()
    repo.write(DECISION, DECISION_TEXT)
    repo.write("src/app.py", "a\n")
    return repo


def nested(event="PostToolUse"):
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": NOTE}}


def read(repo, path="src/app.py", **fields):
    call = {"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": {"file_path": str(path)}}
    return {"session_id": "s", "cwd": str(repo.path), **call, **fields}


def context(repo, payload, *args, env=None):
    with repo.entered(env):
        reply, notice = answer("context", list(args), lambda: payload)
    assert notice is None
    return reply


def cases(repo):
    """For each caller: the agent whose entry it runs, its payload, and the reply that it needs."""
    cwd, app = str(repo.path), str(repo.path / "src/app.py")
    flat = {"additionalContext": NOTE}
    both = flat | nested()
    copilot = {"sessionId": "s", "timestamp": 1, "cwd": cwd, "toolName": "view", "toolResult": {}}
    plugin = read(repo, hook_event_name="tool.execute.after", tool_input={"filePath": "src/app.py"})
    cursor = {
        "conversation_id": "s", "hook_event_name": "postToolUse", "cursor_version": "2", "workspace_roots": [cwd],
        "tool_input": {"file_path": app},
    }  # fmt: skip

    def cline(hook_name="tool_result", **parameters):
        payload = {"taskId": "s", "workspaceRoots": [cwd], "hookName": hook_name}
        return "cline", payload | {"postToolUse": {"parameters": parameters}}, {"contextModification": NOTE}

    return {
        "claude": ("claude", read(repo, app, prompt_id="p"), nested()),
        "codex": ("codex", read(repo, turn_id="t", tool_input={"command": "sed -n 1,9p src/app.py"}), nested()),
        "codex patch": ("codex", read(repo, turn_id="t", tool_input={"command": PATCH}), nested()),
        "gemini": ("gemini", read(repo, hook_event_name="AfterTool", timestamp="t"), nested("AfterTool")),
        "copilot": ("copilot", copilot | {"toolArgs": {"path": app}}, both),
        "copilot patch": ("copilot", copilot | {"toolArgs": PATCH}, both),
        "copilot JSON text": ("copilot", copilot | {"toolArgs": json.dumps({"path": app})}, both),
        "copilot as claude": ("claude", read(repo, timestamp="t", tool_input={"path": app}), both),
        "copilot patch as claude": ("claude", read(repo, timestamp="t", tool_input=PATCH), both),
        "vscode": ("copilot", read(repo, timestamp="t", tool_input={"filePath": app}), both),
        "vscode edits": ("claude", read(repo, timestamp="t", tool_input={"replacements": [{"filePath": app}]}), both),
        "qwen": ("qwen", read(repo, app, timestamp="t", prompt_id="p", tool_call_id="c"), nested()),
        "droid": ("droid", read(repo, app), nested()),
        "droid patch": ("droid", read(repo, tool_input={"input": PATCH}), nested()),
        "opencode": ("opencode", plugin, flat),
        "kilo": ("kilo", plugin | {"tool_input": {"patchText": PATCH}}, flat),
        "cursor": ("cursor", cursor, {"additional_context": NOTE}),
        "cursor as claude": ("claude", cursor, {"additional_context": NOTE}),
        "cline": cline(files=json.dumps([{"path": app}])),
        "cline shell": cline(commands=json.dumps(["cat src/app.py"])),
        "cline editor": cline("PostToolUse", path="src/app.py"),
    }


def test_each_agent_gets_the_note_once_in_its_own_form(decided, tmp_path):
    for case, (agent, payload, reply) in cases(decided).items():
        env = {"XDG_CACHE_HOME": str(tmp_path / case)}
        assert decided.hook("--agent", agent, payload=payload, env=env) == {}, case
        assert context(decided, payload, "--agent", agent, env=env) == reply, case
        assert context(decided, payload, "--agent", agent, env=env) == {}, case
    assert decided.files().keys() == {DECISION, "src/app.py", f".discuss/{KEY}/outline.md"}


def test_every_agent_with_a_context_hook_has_a_case_here(decided):
    names = {name for name, agent in AGENTS.items() if any(hook.kind == EventKind.TOOL for hook in agent.hooks)}
    assert names <= cases(decided).keys()


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "copilot", "qwen", "cursor", "cline"])
def test_a_tool_payload_shows_its_agent(decided, name):
    assert detect(cases(decided)[name][1], UNKNOWN).name == name


def test_a_stop_gets_an_empty_reply_and_counts_nothing(nearly_stale):
    nearly_stale.edit()
    assert context(nearly_stale, nearly_stale.payload()) == {}
    assert nearly_stale.saved_count() == 2


def test_each_conversation_and_subagent_is_its_own_reader(decided):
    readers = [{}, {"agent_id": "a"}, {"agentId": "b"}, {"session_id": "other"}]
    assert [context(decided, read(decided, **fields)) for fields in readers * 2] == [nested()] * 4 + [{}] * 4


@pytest.mark.parametrize(
    ("fields", "is_forgotten"),
    [
        ({"hook_event_name": "SessionStart", "source": "compact"}, True),
        ({"hook_event_name": "session.compacted"}, True),
        ({"hook_event_name": "preCompact"}, True),
        ({"timestamp": 1, "trigger": "auto"}, True),
        ({"hook_event_name": "SessionStart", "source": "resume"}, False),
        ({"hook_event_name": "SessionStart"}, False),
        ({"hook_event_name": "PreCompress", "trigger": "auto"}, False),
        ({"hook_event_name": "SessionStart", "source": "compact", "session_id": "other"}, False),
    ],
)
def test_the_note_comes_again_only_after_a_compaction(decided, fields, is_forgotten):
    decided.write(CONFIG, "brief: false\n")
    context(decided, read(decided))
    assert context(decided, {"session_id": "s", "cwd": str(decided.path), **fields}) == {}
    assert context(decided, read(decided)) == (nested() if is_forgotten else {})


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"command": "cat a.py missing.py src | head -n 1 <src/b.py;ls"}, ["a.py", "src/b.py"]),
        ({"command": "cat 'c d.py'"}, ["c d.py"]),
        ({"command": r'cat c\ d.py "src"/b.py'}, ["c d.py", "src/b.py"]),
        ({"command": "cd src && cat b.py a.py"}, ["src/b.py"]),
        ({"command": "cat b.py", "workdir": "src"}, ["src/b.py"]),
        ({"command": ["cat", "a.py"]}, ["a.py"]),
        ({"command": "echo it's a.py"}, ["a.py"]),
        ({"input": "*** Begin Patch\r\n*** Update File: a.py\r\n*** Move to: z.py\r\n"}, ["a.py", "z.py"]),
        ({"file_path": "new.py", "content": PATCH}, ["new.py"]),
    ],
)
def test_the_files_of_a_tool_call(folder, arguments, expected):
    for name in ("a.py", "src/b.py", "c d.py"):
        folder.write(name, "")
    files = files_of({"tool_input": arguments}, str(folder.path))
    assert [os.path.normpath(file) for file in files] == [str(folder.path / name) for name in expected]


@pytest.mark.parametrize("arguments", [None, {}, [], "text", {"file_path": 7}, {"path": "a\0"}, {"path": "src"}])
def test_a_payload_with_no_path(decided, arguments):
    assert context(decided, read(decided, tool_input=arguments)) == {}


def test_a_file_outside_the_workspace(decided, tmp_path):
    assert context(decided, read(decided, Repo(tmp_path).write("src/app.py", DECISION))) == {}
    assert context(decided, read(decided, "../src/app.py")) == {}


def test_a_path_from_a_subfolder(decided):
    assert "applies to app.py" in str(context(decided, read(decided, "app.py", cwd=str(decided.path / "src"))))


def test_it_can_be_switched_off(decided):
    assert context(decided, read(decided), env={"DISCUSS_GUARD": "off"}) == {}
    decided.write(CONFIG, "context_hook: false\n")
    assert context(decided, read(decided)) == {}
    decided.write(CONFIG, "context_hook: true\n")
    assert context(decided, read(decided)) == nested()


@pytest.mark.parametrize("size", [100, 100 << 20])
def test_a_binary_file(decided, size):
    os.truncate(decided.write("src/app.py", b"\xff\x00"), size)
    assert context(decided, read(decided)) == nested()


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"3", b"8")])
def test_a_damaged_index_is_made_again(decided, damage):
    context(decided, read(decided, session_id="first"))
    (index,) = os.scandir(os.path.join(cache_folder(), "indexes"))
    with open(index, "r+b") as file:
        data = damage(file.read())
        file.seek(0)
        file.truncate()
        file.write(data)
    assert context(decided, read(decided)) == nested()


def assert_silent(done):
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, "{}", "")


def test_a_cache_folder_that_is_a_file(decided):
    env = {"XDG_CACHE_HOME": str(decided.path / "src/app.py")}
    assert json.loads(decided.installed("context", stdin=json.dumps(read(decided)), env=env).stdout) == nested()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs permissions that bind")
def test_a_read_only_cache_folder(decided):
    os.makedirs(cache_folder(), mode=0o500)
    assert json.loads(decided.installed("context", stdin=json.dumps(read(decided))).stdout) == nested()


def test_a_failure_says_nothing(decided):
    assert_silent(decided.installed("context", stdin="junk"))
    assert_silent(decided.installed("context", "--bogus", stdin=json.dumps(read(decided))))
    decided.write(CONFIG, "root: [")
    before = decided.files()
    assert_silent(decided.installed("context", stdin=json.dumps(read(decided))))
    assert decided.files() == before


def test_many_calls_at_once_give_one_note(decided):
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        calls = [pool.submit(decided.installed, "context", stdin=json.dumps(read(decided))) for _ in range(8)]
    replies = [json.loads(call.result().stdout) for call in calls]
    assert sorted(replies, key=len) == [{}] * 7 + [nested()]


def test_what_the_quiet_path_loads(decided):
    def loaded(*command):
        done = decided.run(*command, stdin=json.dumps(read(decided)), env={"PYTHONPROFILEIMPORTTIME": "1"})
        return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}

    for _ in range(2):  # the first may come within the clock tick in which the decision was written
        loaded(GUARD, "context")
    modules = loaded(GUARD, "context") - loaded(sys.executable, "-c", "")
    assert "discuss_guard.hook.context.note" in modules
    assert not modules & {"typing", "pathlib", "click", "yaml", "pyromark", "pathspec"}
    assert not modules & {f"discuss_guard.hook.{name}" for name in ("stop", "idle", "loop_guard", "traces", "turn")}


PLUGIN_HOST = """
const { DiscussGuard } = await import(process.argv[1]);
const plugin = await DiscussGuard({ client: {}, directory: process.cwd() });
const outputs = [];
async function call(tool, args, result = { output: "text" }) {
  await plugin["tool.execute.after"]({ tool, sessionID: "s", args }, result);
  outputs.push(result?.output);
}
await call("read", undefined);
await call("read", { filePath: "src/app.py" }, null);
await call("read", { filePath: "src/app.py" });
await call("edit", { filePath: "src/app.py" });
await plugin.event({ event: { type: "session.compacted", properties: { sessionID: "s" } } });
await call("bash", { command: "cat app.py", workdir: "src" });
console.log(JSON.stringify(outputs));
"""


@posix_only
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("is_on_path", [True, False])
def test_the_plugin_adds_the_note_and_never_throws(decided, is_on_path):
    decided.guard("install", "opencode")
    module = decided.write("plugin.mjs", decided.read(".opencode/plugins/discuss-guard.js"))
    env = {} if is_on_path else {"PATH": str(decided.path)}
    done = decided.run(shutil.which("node"), "--input-type=module", "-e", PLUGIN_HOST, module, env=env)
    noted = f"text\n\n{NOTE}" if is_on_path else "text"
    assert (json.loads(done.stdout), done.stderr) == (["text", None, noted, "text", noted], "")


def test_a_decision_is_told_after_its_outline_is_deleted(decided):
    assert context(decided, read(decided)) == nested()
    (decided.path / f".discuss/{KEY}/outline.md").unlink()
    assert context(decided, read(decided, session_id="later")) == nested()
