"""Standard output and standard error."""

import io
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from discuss_guard.text.escaping import printable

if TYPE_CHECKING:
    from discuss_guard.check.result import Result
    from discuss_guard.reports.formats import Format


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


def print_note(line: str) -> None:
    click.echo(f"discuss-guard: {printable(line)}", file=sys.stderr)


def print_error(line: str) -> None:
    print_note(f"error: {line}")


def print_report(results: Sequence["Result"], format: "Format") -> None:
    """Prints the report, and then on stderr the notes and what could not be read."""
    print_styled(format.render(results))
    for result in results:
        if result.skip_reason and not format.shows_skip_reason:
            print_note(result.skip_reason)
        for note in result.notes:
            print_note(note)
        for message in result.unchecked:
            print_error(message)
