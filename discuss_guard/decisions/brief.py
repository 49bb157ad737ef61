"""The brief: every decision in force, in a few words each. The context hook runs this, so it imports no parser."""

from collections.abc import Callable, Iterable

from discuss_guard.decisions.summary import Summary
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import one_line, plural, shorten

MAX_BYTES = 8000

_MAX_HEADLINE = 200
_MAX_DECISION = 1000
_OPENING = (
    "Automatic note from discuss-guard. This team has {count} in force{order}. If a change goes against one, the user "
    "needs to know first. `discuss-guard list WORD` finds its record, with the reason."
)
_LEFT_OUT = "Left out for lack of room: {count}. `discuss-guard list --in-force` shows all."
_CLOSING = "When the user settles something that should outlast this task, one command records it: {command}"
_DECIDE = "discuss-guard decide TOPIC --add TEXT --why REASON"
_DECIDE_ADR = "discuss-guard decide --adr TITLE --why REASON"


def brief_of(summaries: Iterable[Summary], declares_files: Callable[[Summary], bool]) -> str | None:
    """None if no decision is in force.

    When room is short, decisions that declare files are left out first, since the file note brings them back.
    """
    summaries = list(summaries)
    in_force = [summary for summary in summaries if summary.is_in_force]
    if not in_force:
        return None
    has_topics = any(summary.discussion for summary in in_force)
    has_only_adrs = not any(summary.discussion for summary in summaries)
    opening = _OPENING.format(count=plural(len(in_force), "decision"), order=", listed by topic" if has_topics else "")
    closing = _CLOSING.format(command=_DECIDE_ADR if has_only_adrs else _DECIDE)
    room = MAX_BYTES - _size(opening) - _size(closing)

    in_force.sort(key=lambda summary: (not declares_files(summary), summary.recency), reverse=True)
    entries = _first_that_fit(map(_Entry, in_force), room)
    if len(entries) == len(in_force):
        return "\n".join([opening, *_lines(entries), closing])
    longest_left_out = _LEFT_OUT.format(count=plural(len(in_force), "decision"))
    entries = _first_that_fit(entries, room - _size(longest_left_out))
    left_out = _LEFT_OUT.format(count=plural(len(in_force) - len(entries), "decision"))
    return "\n".join([opening, *_lines(entries), left_out, closing])


class _Entry:
    """A decision as the brief has it."""

    def __init__(self, summary: Summary) -> None:
        self.recency = summary.recency
        self.topic = _safe(summary.discussion.rpartition("/")[2]) if summary.discussion else None
        """None for an ADR, which has a line of its own."""
        self.text = shorten("; ".join(map(_safe, summary.headlines)), _MAX_DECISION)
        if summary.supersession_note:
            self.text += f" ({_safe(summary.supersession_note)})"
        if summary.id and not summary.discussion:
            self.text = f"{summary.id}: {self.text}"


def _safe(text: str) -> str:
    """A user's text as a short part of one line."""
    return shorten(printable(one_line(text)), _MAX_HEADLINE)


def _size(line: str) -> int:
    """In bytes, with its line end."""
    return len(line.encode()) + 1


def _first_that_fit(entries: Iterable[_Entry], room: int) -> list[_Entry]:
    fitting = []
    topics = set()
    for entry in entries:
        if entry.topic is None:
            room -= _size(f"- {entry.text}")
        elif entry.topic in topics:
            room -= len(f"; {entry.text}".encode())
        else:
            room -= _size(f"- {entry.topic}: {entry.text}")
            topics.add(entry.topic)
        if room < 0:
            break
        fitting.append(entry)
    return fitting


def _lines(entries: list[_Entry]) -> list[str]:
    """The topics by name, and then the ADRs. Older decisions come first."""
    texts_by_topic: dict[str, list[str]] = {}
    adr_lines = []
    for entry in sorted(entries, key=lambda entry: entry.recency):
        if entry.topic is None:
            adr_lines.append(f"- {entry.text}")
        else:
            texts_by_topic.setdefault(entry.topic, []).append(entry.text)
    return [*(f"- {topic}: {'; '.join(texts)}" for topic, texts in sorted(texts_by_topic.items())), *adr_lines]
