"""Topic names, outline text and commit subjects stay text everywhere."""

import json
import re

import pyromark
import pytest

from discuss_guard.reports.markdown import escape
from helpers import confirmed, filled_in_commands, posix_only

pytestmark = posix_only
HOSTILE = [
    "::error::x",
    "##[error]x",
    "\x1b[31mx\x1b]0;t\x07",
    "[bold red]x",
    "a|b`c`",
    "x\n::error::y",
    "$(touch pwned)",
    "\u202ex",
]


def assert_inert(output):
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", output)
    assert "##[" not in output
    assert not re.search(r"(?m)^\s*::", output)


@pytest.mark.parametrize("text", HOSTILE)
def test_in_every_output(repo, text):
    for size in range(4):
        repo.write(
            f".discuss/{text}/outline.md", confirmed(*(f"`` {text} `` {n} [a](<{text}.md>)" for n in range(size)))
        )
        repo.commit(text)
        reply = repo.hook()
    assert_inert(reply["reason"])
    for command in (["check"], ["status"], ["log", text], ["check", "--format", "json"], ["check", f"{text}?"]):
        done = repo.guard(*command)
        assert done.stdout or "no discussion is called" in done.stderr
        assert_inert(done.stdout + done.stderr)
    annotations, rest = [], []
    for line in repo.guard("check", "--format", "github").stdout.splitlines():
        (annotations if re.match(r"::(error|warning) file=[^,:]+,line=\d+,title=[a-z-]+::", line) else rest).append(
            line
        )
    assert annotations
    assert_inert("\n".join(rest + [line[2:] for line in annotations]))
    assert json.loads(repo.guard("status", "--format", "json").stdout)["discussions"][0]["key"] == text
    for command in filled_in_commands(reply["reason"], "decide"):
        repo.paste(command)
    assert [item["state"] for item in repo.status(key=text)["items"]] == ["unrecorded", "unrecorded", "linked"]
    assert "stale-outline" not in repo.rules()
    assert not (repo.path / "pwned").exists()


def test_markup_is_shown_as_it_is(repo):
    repo.edit("[bold red]x")
    assert "[bold red]x" in repo.guard("status").stdout


@pytest.mark.parametrize("text", [*HOSTILE, "<img src=x>", "![a](b)", "# x", "- x", "1. x", "**x** _y_ ~~z~~", "&lt;"])
def test_in_the_step_summary(text):
    html = pyromark.html(escape(text), options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)
    assert re.findall("<[^>]*>", html) == ["<p>", "</p>"]
