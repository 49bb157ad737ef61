"""The decisions that apply to files, for a person to read."""

from collections.abc import Iterator, Mapping, Sequence

from click import style

from discuss_guard.check.result import Applicable
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural

HEADING = "Earlier decisions that apply to the changed files"
MAX_FOR_A_CHANGE = 5

_MAX_FILES = 3


def render_by_file(by_file: Mapping[str, Sequence[Applicable]], is_complete: bool) -> str:
    """Files with the same decisions share a paragraph. `is_complete` is false if something could not be read."""
    groups: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for file, decisions in by_file.items():
        groups.setdefault(tuple((each.how.summary.path, way_of(each)) for each in decisions), []).append(file)
    without_any = groups.pop((), [])
    paragraphs = []
    for files in groups.values():
        lines = [style(printable(file), bold=True) for file in files]
        lines += [line for each in by_file[files[0]] for line in _lines(each, way_of(each))]
        paragraphs.append("\n".join(lines))
    nothing = "No decision applies to" if is_complete else "Of the decisions that could be read, none applies to"
    if 0 < len(without_any) <= _MAX_FILES:
        paragraphs.append(f"{nothing} {printable(', '.join(without_any))}.")
    elif without_any or not groups:
        paragraphs.append(f"{nothing} {plural(len(without_any), 'other file' if groups else 'file')}.")
    return "\n\n".join(paragraphs)


def unscoped_sentence(count: int) -> str:
    """For a file that no decision applies to, so that this is not taken for "nothing was decided"."""
    subject = "1 decision in force names" if count == 1 else f"{count} decisions in force name"
    return f"{subject} no file, and may still matter here. To list all in force: discuss-guard list --in-force"


def render_for_change(applicable: Sequence[Applicable]) -> str:
    lines = [style(f"{HEADING}:", bold=True)]
    for each in applicable[:MAX_FOR_A_CHANGE]:
        lines += _lines(each, f"{way_of(each)}: {named_files(each)}")
    rest = len(applicable) - MAX_FOR_A_CHANGE
    if rest > 0:
        lines.append(f"  And {rest} more, which the JSON report lists.")
    return "\n".join(lines)


def way_of(applicable: Applicable) -> str:
    how = applicable.how
    return f"{how.way}, as the successor of {how.in_place_of.id_or_name}" if how.in_place_of else how.way


def named_files(applicable: Applicable) -> str:
    names = ", ".join(applicable.files[:_MAX_FILES])
    rest = len(applicable.files) - _MAX_FILES
    return f"{names} and {rest} more" if rest > 0 else names


def _lines(applicable: Applicable, how: str) -> Iterator[str]:
    summary = applicable.how.summary
    yield f"  {printable(summary.decided)}"
    if summary.supersession_note:
        yield f"    {printable(summary.supersession_note)}"
    yield from (f"    Also: {printable(remark)}" for remark in summary.remarks)
    if summary.reason:
        yield f"    Why: {printable(summary.reason)}"
    yield f"    {style(printable(f'{summary.path} ({how})'), dim=True)}"
