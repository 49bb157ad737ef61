"""Asks the user for text in their editor, and never loses what they typed."""

import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from discuss_guard.errors import GuardError, explain
from discuss_guard.sources.disk.interrupts import on_interrupt
from discuss_guard.text.encoding import decode, is_unicode


@contextlib.contextmanager
def edited_text(template: str, option: str) -> Iterator[str]:
    """The template as the user saved it. If anything then fails, the error says where that text is.

    `option` is the one that gives the text without an editor.
    """
    has_editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not has_editor and not (sys.stdin and sys.stdin.isatty()):
        raise GuardError(f"there is no terminal for an editor. Give the reason with {option}.")
    descriptor, path = tempfile.mkstemp(".md", "discuss-guard-")
    with open(descriptor, "wb") as file:
        file.write(template.encode(errors="replace"))
    try:
        with on_interrupt(signal.default_int_handler):
            click.edit(filename=path)
            data = Path(path).read_bytes()
            if not is_unicode(data):
                raise GuardError("the editor did not save the text as UTF-8, so nothing was written.")
            if _is_untouched(data, template):
                raise GuardError(
                    f"no reason was given, so nothing was written. Save one in the editor, or use {option}."
                )
            yield decode(data)
    except (Exception, KeyboardInterrupt) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else explain(error)
        if _is_untouched(Path(path).read_bytes(), template):
            os.unlink(path)
            raise GuardError(message) from None
        raise GuardError(f"{message.removesuffix('.')}. Your text is kept in {path}") from None
    os.unlink(path)


def _is_untouched(data: bytes, template: str) -> bool:
    return decode(data).split() in ([], template.split())
