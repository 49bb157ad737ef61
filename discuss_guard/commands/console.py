"""Standard output and standard error."""

import io
import os
import sys

import click

from discuss_guard.core.result import Result
from discuss_guard.core.wording import printable


def use_utf8() -> None:
    """A pipe gets the same bytes in every locale. A terminal gets escapes for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


def show(text: str) -> None:
    """`text` may be styled. Users' text in it must already be printable."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, file=sys.stdout, color=False if is_plain else None)


def say(line: str) -> None:
    show(printable(line))


def remark(line: str) -> None:
    click.echo(f"discuss-guard: {printable(line)}", file=sys.stderr)


def complain(line: str) -> None:
    remark(f"error: {line}")


def show_asides(result: Result, format_: str) -> None:
    if result.skipped and format_ == "json":
        remark(result.skipped)
    for note in result.notes:
        remark(note)
    for fault in result.unchecked:
        complain(fault)
