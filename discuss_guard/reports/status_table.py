"""What `status` shows: each discussion, and what is left to do."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from discuss_guard.check.result import Overview, Result
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import ItemState
from discuss_guard.reports.fix_commands import shell_for
from discuss_guard.reports.summary import missing_section_warning
from discuss_guard.reports.tables import cell, date_of, render_table
from discuss_guard.rules.finding import Finding
from discuss_guard.text.escaping import printable, shell_word
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Clock, Level

_HEADINGS = ("Discussion", "Recorded", "Waived", "Unrecorded", "Finished", "Count", "Findings", "Changed")
_LEVEL_COLOURS = {Level.OK: "", Level.SUGGEST: "yellow", Level.FORCE: "red"}


def render_status(results: Sequence[Result]) -> str:
    (result,) = results
    if result.skip_reason:
        return printable(result.skip_reason)
    paragraphs = []
    if result.discussions:
        paragraphs.append(_discussions(result))
    elif result.unchecked:
        paragraphs.append("No discussion could be read.")
    if result.overview:
        paragraphs.append("\n".join(map(printable, _overview_lines(result.overview))))
    return "\n\n".join(paragraphs) or "No discussions yet."


def _overview_lines(overview: Overview) -> Iterator[str]:
    yield f"Decisions: {overview.in_force} in force, {overview.proposed} proposed."
    for path, glob in overview.unmatched_patterns:
        yield f"No file fits {glob}, a pattern of {path}."


def _discussions(result: Result) -> str:
    findings = result.findings_by_discussion()
    rows = [_row(discussion, findings.get(discussion.key, [])) for discussion in result.discussions]
    return "\n".join([render_table(_HEADINGS, rows), "", *map(printable, _closing_lines(result))])


def _row(discussion: Discussion, findings: Sequence[Finding]) -> list[Text]:
    count = f"{discussion.state.change_count}/{discussion.config.stale_threshold or '-'}"
    changed = date_of(discussion.files.changed_at)
    if discussion.is_active and not discussion.is_finished:
        changed += " (active)"
    return [
        cell(discussion.key),
        *_item_cells(discussion),
        cell("yes" if discussion.is_finished else "no"),
        cell(count, _LEVEL_COLOURS[discussion.level]),
        cell(len(findings), "yellow" if findings else ""),
        cell(changed),
    ]


def _item_cells(discussion: Discussion) -> list[Text]:
    """Recorded, Waived and Unrecorded."""
    if not discussion.has_confirmed_section:
        return [cell("-", "dim"), cell("-", "dim"), cell("no section", "dim")]
    states = [entry.state for entry in discussion.ledger.entries]
    recorded = states.count(ItemState.LINKED) + states.count(ItemState.MATCHED)
    unrecorded = states.count(ItemState.UNRECORDED)
    return [cell(recorded), cell(states.count(ItemState.WAIVED)), cell(unrecorded, "yellow" if unrecorded else "")]


def _closing_lines(result: Result) -> Iterator[str]:
    warning = missing_section_warning(result)
    if warning:
        yield warning
    counts = {
        "finding": len(result.findings),
        "unrecorded item": sum(len(discussion.unrecorded) for discussion in result.discussions),
        "unreadable path": len(result.unchecked),
    }
    left = [plural(count, noun) for noun, count in counts.items() if count]
    if not left:
        yield "No findings." if warning else "Nothing is left to do: no findings and no unrecorded items."
        return
    yield f"Left to do: {', '.join(left)}."
    program, source = shell_for(result).program, _same_source(result)
    if result.findings:
        yield f"For the findings and their fixes: {program} check --all{source}"
    elif counts["unrecorded item"]:
        yield f"For the items: {program} status --format json{source}"


def _same_source(result: Result) -> str:
    """The option with which `check` reads what `status` has read."""
    if result.rev:
        return f" --rev {shell_word(result.rev)}"
    return "" if result.clock == Clock.AUTO else f" --clock {result.clock}"
