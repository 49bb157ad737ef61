"""What a rule reports: what is wrong, where, and how to mend it."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.names import ACKNOWLEDGED
from discuss_guard.core.outline import Item


class Remedy(NamedTuple):
    advice: str
    command: str = ""


class Problem(NamedTuple):
    path: str
    line: int
    message: str
    remedies: Sequence[Remedy]
    """Alternatives, the best first."""
    items: Sequence[Item] = ()
    always_error: bool = False

    @property
    def fix(self) -> str:
        return self.remedies[0].command or self.remedies[0].advice


class Finding(NamedTuple):
    rule: str
    severity: str
    key: str
    problem: Problem


def ways_to_record(discussion: Discussion, unstaged: Sequence[str]) -> list[Remedy]:
    """`unstaged` are records that would clear the finding if the commit had them."""
    shell = discussion.setting.shell
    folder = discussion.next_decision("").rpartition("/")[0]
    decide = shell.guard("decide", argument(discussion), "What was decided", "--why", "The reason", writes=folder)
    remedies = [Remedy("Record what is settled", decide), Remedy("Or, if there is nothing to record", ack(discussion))]
    if unstaged:
        paths = [f"{discussion.path}/{name}" for name in unstaged]
        return [Remedy("Add the record to the commit", shell.add(*paths))]
    return remedies


def ack(discussion: Discussion) -> str:
    words = ("ack", argument(discussion), "--reason", "Nothing to record yet")
    return discussion.setting.shell.guard(*words, writes=f"{discussion.path}/{ACKNOWLEDGED}")


def argument(discussion: Discussion) -> str:
    """The key, or the path where the key would be taken for an option."""
    return discussion.path if discussion.key.startswith("-") else discussion.key


def unstaged_remark(discussion: Discussion) -> str:
    return f" Not staged: {', '.join(sorted(discussion.unstaged))}." if discussion.unstaged else ""
