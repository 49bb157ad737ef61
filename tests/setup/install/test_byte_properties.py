"""`install` and `uninstall` never change a byte that is not ours, on generated files."""

import json
import random

import pytest

from discuss_guard.agents import AGENTS, HookForm
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS

JSON_AGENTS = [name for name, agent in AGENTS.items() if agent.file.endswith(".json")]
USERS_COMMANDS = ["lint", 'notify-send "discuss-guard hook ran"', "python weather/check_precipitation.py", "echo 缓存"]
BEGIN = "<!-- discuss-guard:begin -->"
END = "<!-- discuss-guard:end -->"
MARKDOWN_PARTS = [
    "# Rules", "", "Some text.  ", "- 缓存", f"Our block starts at {BEGIN}.", f"It ends at `{END}`.", END,
    f"```md\n{BEGIN}\nAn example\n{END}\n```", f"~~~\n{BEGIN}\n~~~", f"    {BEGIN}", f"> {BEGIN}",
]  # fmt: skip


def some_of(rng, fields):
    return dict(rng.sample(list(fields.items()), rng.randint(0, len(fields))))


def generated_settings(rng, agent):
    entries = [{"type": "command", "command": command} for command in rng.sample(USERS_COMMANDS, rng.randint(1, 2))]
    if agent.form in (HookForm.NESTED, HookForm.NESTED_AT_TOP):
        entries = rng.choice([[{"matcher": "", "hooks": entries}], [{"hooks": [entry]} for entry in entries]])
    events = some_of(rng, {hook.event: entries for hook in agent.hooks}) | {"Other": []}
    settings = (
        events if agent.form == HookForm.NESTED_AT_TOP else some_of(rng, {"hooks": events, "version": 1}) | {"a": {}}
    )
    if agent.form in (HookForm.FLAT, HookForm.SHELLS):  # these agents need it, so one that `install` adds stays
        settings["version"] = 1
    text = json.dumps(settings, indent=rng.choice([None, 0, 2, 4, "\t"]), ensure_ascii=rng.random() < 0.5)
    text = text.replace("[]", rng.choice(["[]", "[ ]", "[\n]"])).replace("{}", rng.choice(["{}", "{ }", "{\n  }"]))
    if agent.allows_comments:
        text = text.replace("{", rng.choice(["{", "{ // mine\n", "{ /* mine */"]), rng.randint(1, 2))
    return text + rng.choice(["", "\n"])


def generated_markdown(rng):
    return "\n".join(rng.choices(MARKDOWN_PARTS, k=rng.randint(0, 6))) + rng.choice(["", "\n", "\n\n"])


def generated_pre_commit_config(rng):
    repos = rng.choice(
        [
            "repos: []",
            "repos:\n- repo: meta  # why\n  hooks: [{id: identity}]",
            "repos:\n  -   repo: meta\n      hooks:\n      - id: identity\n        exclude: |\n          discuss-guard",
        ]
    )
    parts = [repos, *rng.sample(["# id: discuss-guard", "fail_fast: true", "", "ci: {}"], rng.randint(0, 3))]
    rng.shuffle(parts)
    text = "\n".join(parts)
    is_in_block_scalar = text.endswith("  discuss-guard")  # where a final newline is part of the value
    return text + ("\n" if is_in_block_scalar else rng.choice(["", "\n"]))


def saved(rng, text):
    return text.replace("\n", rng.choice(["\n", "\r\n"])).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def assert_round_trip(repo, name, file, original):
    target = TARGETS[name]
    scope = InstallScope.project(str(repo.path))
    path = repo.write(file, original)
    installed = apply(target.install, scope, path)
    hook_count = len(AGENTS[name].hooks) if name in JSON_AGENTS else 1
    assert len(target.find(Plan(scope))) == hook_count, original
    assert apply(target.install, scope, path) == installed, original
    assert apply(target.uninstall, scope, path) == original
    return installed


def apply(step, scope, path):
    plan = Plan(scope)
    step(plan)
    list(plan.apply())
    return path.read_bytes() if path.exists() else None


def assert_only_added_to(original, installed):
    rest = iter(installed)
    assert all(byte in rest for byte in original), original


@pytest.mark.parametrize("name", JSON_AGENTS)
def test_settings(repo, name):
    rng = random.Random(name)
    for _ in range(30):
        original = saved(rng, generated_settings(rng, AGENTS[name]))
        assert_only_added_to(original, assert_round_trip(repo, name, AGENTS[name].file, original))


def test_agents_md(repo):
    rng = random.Random(0)
    for _ in range(150):
        original = saved(rng, generated_markdown(rng))
        assert assert_round_trip(repo, "agents-md", "AGENTS.md", original).startswith(original)


def test_pre_commit_config(repo):
    rng = random.Random(0)
    for _ in range(60):
        original = saved(rng, generated_pre_commit_config(rng))
        assert assert_round_trip(repo, "pre-commit", ".pre-commit-config.yaml", original) != original
