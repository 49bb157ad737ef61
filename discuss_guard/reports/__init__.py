"""Each format renders the same Result. A new one is a module here and a row in FORMATS."""

from collections.abc import Callable

from discuss_guard.core.result import Result
from discuss_guard.reports import github, json, text

FORMATS: dict[str, Callable[[Result], str]] = {"text": text.render, "json": json.render, "github": github.render}
