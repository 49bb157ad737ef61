"""Whole stories, as the stop hook, the commit hook, the Action and the command line each see them."""

import contextlib
import io
import json
import re
import shlex

import pytest

from discuss_guard.action.__main__ import main as run_action
from helpers import KEY, OUTLINE, confirmed, filled_in_commands, held

FOLDER = f".discuss/{KEY}"
OLD = f"{FOLDER}/decisions/D01-language.md"
ITEMS = ["Use Redis", "TTL is 5 minutes", "Keys carry the tenant", "Encrypt at rest"]
LAZY_MOVES = {
    "one of several": lambda repo: repo.guard("decide", KEY, "--item", "redis", "--why", "We run it"),
    "unrelated decision": lambda repo: repo.guard("decide", KEY, "Log as JSON", "--why", "Easy to search"),
    "edit to an old one": lambda repo: repo.write(OLD, "# Language\n\nPython, as the whole team knows it.\n"),
    "title only": lambda repo: repo.write(f"{FOLDER}/decisions/D02-all.md", "".join(f"# {item}\n" for item in ITEMS)),
    "placeholder": lambda repo: repo.guard("decide", KEY, "What was decided", "--why", "The reason"),
    "rename": lambda repo: repo.git("mv", OLD, f"{FOLDER}/decisions/D07-language.md"),
    "deletion": lambda repo: repo.git("rm", OLD),
    "squash": lambda repo: None,
}


def unrecorded(report):
    assert "unrecorded-decision" in [finding["rule"] for finding in report["findings"]]
    return [item["text"] for item in report["discussions"][0]["unrecorded"]]


def action_report(repo, tmp_path):
    variables = {"INPUT_BASE": "start", "GITHUB_OUTPUT": str(tmp_path / "output"), "RUNNER_TEMP": str(tmp_path)}
    with repo.entered(variables), contextlib.redirect_stdout(io.StringIO()):
        run_action()
    return json.loads(next(tmp_path.glob("discuss-guard-*.json")).read_text())


@pytest.mark.parametrize("move", LAZY_MOVES)
def test_a_lazy_agent_leaves_the_other_items_open_in_all_four_places(repo, tmp_path, move):
    repo.write(OUTLINE, confirmed())
    repo.write(OLD, "# Language\n\nPython, as the team knows it.\n")
    repo.git("tag", "start", repo.commit())
    repo.hook()
    if move == "squash":
        for count in range(1, len(ITEMS)):
            repo.write(OUTLINE, confirmed(*ITEMS[:count]))
            repo.record("notes/n.md")
            repo.commit()
        repo.git("reset", "--soft", "start")
    repo.write(OUTLINE, confirmed(*ITEMS))
    LAZY_MOVES[move](repo)
    expected = ITEMS[1:] if move == "one of several" else ITEMS

    assert re.findall(r'line \d+: "(.*)"', repo.hook()["reason"]) == expected
    assert unrecorded(repo.report("check")) == expected
    repo.git("add", FOLDER)
    assert unrecorded(repo.report("check", "--staged")) == expected
    repo.commit()
    assert unrecorded(action_report(repo, tmp_path)) == expected


def test_a_diligent_agent_that_follows_each_reminder_ends_at_zero(repo):
    repo.write(OUTLINE, "> Status: Open\n\n" + confirmed())
    turns = [
        ITEMS[:3],
        ITEMS[3:],
        ["Session TTL is 30 minutes", "Use Redis Cluster", "缓存预热"],
        ["Owner: it's `ops`"],
    ]
    for number, items in enumerate(turns, 1):
        text = repo.read(OUTLINE) + "".join(f"- {item}\n" for item in items)
        repo.write(OUTLINE, text.replace("Open", "Complete") if number == len(turns) else text)
        reply = repo.hook()
        if held(reply):
            commands = filled_in_commands(reply["reason"], "decide")
            if "in this pattern" in reply["reason"]:
                lines = re.findall(r"(?m)^- line (\d+):", reply["reason"])
                commands = [re.sub("--item .* --why", f"--item {line} --why", commands[0]) for line in lines]
            for command in commands:
                assert repo.guard(*shlex.split(command)[1:]).returncode == 0
            assert repo.hook(stop_hook_active=True) == {}
    assert [item["state"] for item in repo.status()["items"]] == ["linked"] * 8
    assert repo.findings() == []


def test_no_printed_command_is_accepted_as_it_stands(repo):
    repo.write(OUTLINE, confirmed(*ITEMS))
    printed = repo.hook()["reason"] + "\n" + repo.guard("check").stdout
    commands = re.findall(r"(?m)^ +discuss-guard (.*)", printed)
    assert len(commands) == 4
    assert {repo.guard(*shlex.split(command)).returncode for command in commands} == {2}
    assert len(repo.status()["unrecorded"]) == 4
