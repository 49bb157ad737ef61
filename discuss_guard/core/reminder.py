"""What the stop hook says to the agent."""

from collections.abc import Sequence

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import ack
from discuss_guard.core.rules import stale_outline
from discuss_guard.core.wording import plural, printable, shorten

LIMIT = 1999
_OPENING = "This is an automatic reminder from discuss-guard. It is not the user's answer to any question."
_ASKS = "Please record what is settled before you go on."
_REQUIRES = "You must record what is settled, or run the ack command, before you end this turn."
_CLOSING = (
    "Record only what the user has already confirmed, each with its reason, and link to it from the outline. "
    "Then repeat any question that is still open."
)


def reminder(discussions: Sequence[Discussion]) -> str:
    """As much as fits in LIMIT characters. Quoted items give way first, then whole discussions."""
    ranked = sorted(discussions, key=lambda discussion: (discussion.level != "force", discussion.key))
    closing = f"{_REQUIRES if ranked[0].level == 'force' else _ASKS} {_CLOSING}"
    room = LIMIT - len(f"{_OPENING}\n\n\n\n{closing}")
    bodies = (_body(ranked, shown, quoted) for shown in (5, 4, 3, 2, 1) for quoted in (20, 12, 8, 5, 3, 1))
    body = next((body for body in bodies if len(body) <= room), None) or shorten(_body(ranked, 1, 0), room)
    return f"{_OPENING}\n\n{body}\n\n{closing}"


def notice(discussion: Discussion) -> str:
    """What the user is told when the agent is not."""
    return f"{_situation(discussion)} To see the fix: {discussion.setting.shell.program} check"


def _body(discussions: Sequence[Discussion], shown: int, quoted: int) -> str:
    parts = [_part(discussion, quoted) for discussion in discussions[:shown]]
    if rest := discussions[shown:]:
        program = rest[0].setting.shell.program
        parts.append(f"The same goes for {plural(len(rest), 'more discussion')}: see `{program} check`.")
    return "\n\n".join(parts)


def _situation(discussion: Discussion) -> str:
    count, threshold = discussion.state.change_count, discussion.config.stale_threshold
    unrecorded = f"No decision records {plural(len(discussion.unrecorded), 'confirmed item')}."
    if discussion.level == "ok":
        return (
            f"{discussion.key}: {unrecorded} (Outline changes since the last record: {count}, threshold {threshold}.)"
        )
    stale = stale_outline.describe(discussion)
    return f"{discussion.key}: {stale} {unrecorded}" if discussion.unrecorded else f"{discussion.key}: {stale}"


def _part(discussion: Discussion, quoted: int) -> str:
    items = discussion.unrecorded
    lines = [_situation(discussion), *(f'- line {item.line}: "{shorten(item.text, 100)}"' for item in items[:quoted])]
    if len(items) > quoted:
        lines.append(f"- and {len(items) - quoted} more")
    path = f"{discussion.setting.shell.workspace}/{discussion.next_decision('title')}".removeprefix("./")
    lines += [f"Next free file: {path}", f"If there is nothing to record yet, run: {ack(discussion)}"]
    return "\n".join(map(printable, lines))
