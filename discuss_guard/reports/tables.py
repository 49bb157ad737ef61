"""Draws tables with rich. Only `status`, `log` and `list` import this."""

import io
import re
import shutil
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from discuss_guard.reports.json import timestamp
from discuss_guard.text.escaping import printable

_UNLIMITED_WIDTH = 100_000
_PADDING_AT_LINE_END = r"(?m) +(?=(\x1b\[0m)? *$)"  # rich puts it before the code that ends a style


def date_of(seconds: float) -> str:
    """The day in UTC, as in 2026-01-30."""
    return timestamp(seconds).partition("T")[0]


def cell(text: object, style: str = "") -> Text:
    """A cell whose text is never read as markup or as a terminal command."""
    return Text(printable(str(text)), style)


def terminal_width() -> int:
    """In a pipe there is no limit, so that each path and title stays on one line."""
    return shutil.get_terminal_size(fallback=(_UNLIMITED_WIDTH, 0)).columns


def render_table(headings: Sequence[str], rows: Iterable[Sequence[Text]], width: int = _UNLIMITED_WIDTH) -> str:
    """The table. Only its last column wraps to fit `width`. The caller strips the colours where they are not wanted."""
    table = Table(box=None, pad_edge=False, header_style="")
    for heading in headings:
        table.add_column(cell(heading, "bold"), no_wrap=heading != headings[-1], overflow="fold")
    for row in rows:
        table.add_row(*row)
    output = io.StringIO()
    console = Console(file=output, width=width, color_system="standard", legacy_windows=False)
    console.print(table)
    return re.sub(_PADDING_AT_LINE_END, "", output.getvalue()).removesuffix("\n")
