"""Standard output and standard error."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from discuss_guard.text.escaping import printable

if TYPE_CHECKING:
    from discuss_guard.check.result import Result


def use_utf8() -> None:
    """A pipe gets the same bytes in every locale. A terminal gets escapes for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


def print_styled(text: str) -> None:
    """Prints text that may have colours. Users' text in it must already be printable."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, file=sys.stdout, color=False if is_plain else None)


def print_line(line: str) -> None:
    print_styled(printable(line))


def print_list(heading: str, lines: Sequence[str]) -> None:
    """Prints nothing if there are no lines."""
    if lines:
        print_line(heading)
    for line in lines:
        print_line(f"  {line}")


def print_note(line: str) -> None:
    click.echo(f"discuss-guard: {printable(line)}", file=sys.stderr)


def print_error(line: str) -> None:
    print_note(f"error: {line}")


def print_notes_and_errors(notes: Sequence[str], errors: Sequence[str]) -> None:
    for note in notes:
        print_note(note)
    for error in errors:
        print_error(error)


def print_report(results: Sequence["Result"], render: Callable[[Sequence["Result"]], str]) -> None:
    """Prints the report, and then on stderr the notes and what could not be read."""
    report = render(results)
    print_styled(report)
    for result in results:
        if result.skip_reason and result.skip_reason not in report:
            print_note(result.skip_reason)
        print_notes_and_errors(result.notes, result.unchecked)
