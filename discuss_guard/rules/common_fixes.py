"""The fixes that several rules offer."""

from collections.abc import Sequence

from discuss_guard.model.discussion import Discussion
from discuss_guard.model.fixes import Fix, RunCommand, Stage
from discuss_guard.names import ACKNOWLEDGED


def ways_to_record(discussion: Discussion, unstaged: Sequence[str]) -> list[Fix]:
    """`unstaged` are records that would clear the finding if the commit had them."""
    if unstaged:
        paths = tuple(f"{discussion.path}/{name}" for name in unstaged)
        return [Fix("Add the record to the commit", Stage(paths))]
    key = key_argument(discussion)
    decide = RunCommand(("decide", key, "What was decided", "--why", "The reason"), (discussion.decisions_folder,))
    ack = RunCommand(("ack", key, "--reason", "Nothing to record yet"), (f"{discussion.path}/{ACKNOWLEDGED}",))
    return [Fix("Record what is settled", decide), Fix("Or, if there is nothing to record", ack)]


def key_argument(discussion: Discussion) -> str:
    """The key, or the path where the key would be taken for an option."""
    return discussion.path if discussion.key.startswith("-") else discussion.key


def not_staged_sentence(discussion: Discussion) -> str:
    """A sentence to append to a message. Empty if every record is staged."""
    if not discussion.unstaged.records:
        return ""
    return f" Not staged: {', '.join(sorted(discussion.unstaged.records))}."
