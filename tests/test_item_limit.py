"""An outline with too many items is refused before it is parsed, and never passes."""

import json

import pytest

from discuss_guard.workspace.files import MAX_ITEMS, parsable_outline
from helpers import KEY, OUTLINE, confirmed

TOO_MANY = confirmed("Use Redis") + "- x\n" * MAX_ITEMS


@pytest.mark.parametrize("line", ["- x\n", "12) x\r\n", "* x\r", "> + x\n", "| x |\n", "### x\n", "**D1**: x\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_limit_is_exact_for_each_form_of_item(line, encoding):
    at_the_limit = (line * MAX_ITEMS).encode(encoding)
    assert parsable_outline(at_the_limit) == at_the_limit
    assert parsable_outline((line * (MAX_ITEMS + 1)).encode(encoding)) is None


def test_prose_does_not_count():
    assert parsable_outline(b"A line of prose.\n" * 2 * MAX_ITEMS)


@pytest.mark.parametrize(
    "command",
    [("check", "--all"), ("check", "--all", "--clock", "git"), ("decide", KEY, "--add", "Use WAL", "--why", "Fast")],
)
def test_a_check_and_a_writer_refuse(repo, command):
    repo.write(OUTLINE, TOO_MANY)
    repo.commit()
    done = repo.installed(*command)
    assert done.returncode == 2
    assert "10,000 bullets" in done.stderr
    assert (repo.path / OUTLINE).read_text() == TOO_MANY


def test_the_stop_hook_gives_a_notice(repo):
    repo.write(OUTLINE, TOO_MANY)
    assert OUTLINE in json.loads(repo.installed("hook").stdout)["systemMessage"]


def test_a_search_names_the_outline_that_it_leaves_out(folder):
    folder.write(OUTLINE, "## Open\n\n" + "- Redis?\n" * 10_001)
    done = folder.guard("list", "redis")
    assert (done.returncode, "10,000" in done.stderr, "Redis?" in done.stdout) == (2, True, False)
