"""The decisions that apply to files, for a person to read."""

from collections.abc import Iterator, Mapping, Sequence

from click import style

from discuss_guard.check.result import Applicable
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural, shorten

HEADING = "Earlier decisions that apply to the changed files"
MAX_FOR_A_CHANGE = 5

_MAX_FILES = 3
_MAX_TEXT = 300


def render_by_file(by_file: Mapping[str, Sequence[Applicable]]) -> str:
    """Files with the same decisions share a paragraph."""
    groups: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for file, decisions in by_file.items():
        groups.setdefault(tuple((each.decision.path, each.by) for each in decisions), []).append(file)
    without_any = groups.pop((), [])
    paragraphs = []
    for files in groups.values():
        lines = [style(printable(file), bold=True) for file in files]
        lines += [line for each in by_file[files[0]] for line in _lines(each, each.by)]
        paragraphs.append("\n".join(lines))
    if 0 < len(without_any) <= _MAX_FILES:
        paragraphs.append(f"No decision applies to {printable(', '.join(without_any))}.")
    elif without_any or not groups:
        paragraphs.append(f"No decision applies to {plural(len(without_any), 'other file' if groups else 'file')}.")
    return "\n\n".join(paragraphs)


def render_for_change(applicable: Sequence[Applicable]) -> str:
    lines = [style(f"{HEADING}:", bold=True)]
    for each in applicable[:MAX_FOR_A_CHANGE]:
        lines += _lines(each, f"{each.by}: {named_files(each)}")
    rest = and_more(applicable)
    return "\n".join([*lines, f"  {rest}"] if rest else lines)


def named_files(applicable: Applicable) -> str:
    names = ", ".join(applicable.files[:_MAX_FILES])
    rest = len(applicable.files) - _MAX_FILES
    return f"{names} and {rest} more" if rest > 0 else names


def and_more(applicable: Sequence[Applicable]) -> str | None:
    rest = len(applicable) - MAX_FOR_A_CHANGE
    return f"And {rest} more, which the JSON report lists." if rest > 0 else None


def _lines(applicable: Applicable, how: str) -> Iterator[str]:
    decision = applicable.decision
    yield f"  {printable(shorten(decision.decided, _MAX_TEXT))}"
    if decision.reason:
        yield f"    Why: {printable(decision.reason)}"
    yield f"    {style(printable(f'{decision.path} ({how})'), dim=True)}"
