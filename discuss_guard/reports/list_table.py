"""What `list` shows: decisions, and where they hold the words that were searched for."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from discuss_guard.formats.status import Status
from discuss_guard.ledger.search import Hit
from discuss_guard.reports.tables import cell, render_table, terminal_width

_DECISION_HEADINGS = ("Status", "Date", "Decision")
_STATUS_COLOURS = {
    Status.CONFIRMED: "green",
    Status.PROPOSED: "yellow",
    Status.PARTLY_SUPERSEDED: "yellow",
    Status.SUPERSEDED: "red",
    Status.REJECTED: "red",
}
_DATE_AND_GAPS = len("  2026-01-30  ")
_EXCERPT = 100


def render_decisions(hits: Sequence[Hit], words: Sequence[str]) -> str:
    width = terminal_width()
    status_width = max(len(hit.decision.text.status or _DECISION_HEADINGS[0]) for hit in hits)
    room = width - status_width - _DATE_AND_GAPS
    return render_table(_DECISION_HEADINGS, [_decision_row(hit, words, room) for hit in hits], width)


def _decision_row(hit: Hit, words: Sequence[str], room: int) -> list[Text]:
    decision = hit.decision
    lines = [cell(decision.title_or_name, "bold"), *_path_lines("", decision.path, room)]
    if hit.successor:
        folder = decision.path.rpartition("/")[0]
        lines += _path_lines("Successor: ", hit.successor.removeprefix(f"{folder}/"), room)
    if hit.matching_line:
        number, text = hit.matching_line
        lines.append(cell(f"Line {number}: {_excerpt(text, words)}"))
    description = Text("\n").join(lines)
    description.highlight_words(words, "underline", case_sensitive=False)
    status = decision.text.status
    return [
        cell(status or "-", _STATUS_COLOURS.get(status or Status.OTHER, "")),
        cell(decision.text.date or "-"),
        description,
    ]


def _path_lines(label: str, path: str, room: int) -> list[Text]:
    """The path, broken after a slash where it is too long for one line."""
    lines = [label]
    for part in path.replace("/", "/\0").split("\0"):
        if lines[-1] != label and cell_len(lines[-1] + part) > room:
            lines.append("  ")
        lines[-1] += part
    return [cell(line, "dim") for line in lines]


def _excerpt(line: str, words: Sequence[str]) -> str:
    """The part of a long line around the first word that it has."""
    positions = [line.lower().find(word.lower()) for word in words]
    start = max(min((position for position in positions if position >= 0), default=0) - _EXCERPT // 3, 0)
    if len(line) <= _EXCERPT:
        return line
    before = "..." if start else ""
    after = "..." if start + _EXCERPT < len(line) else ""
    return before + line[start : start + _EXCERPT] + after
