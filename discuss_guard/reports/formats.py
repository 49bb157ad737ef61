"""The formats of `check`. A new one is a module here and a row in FORMATS."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discuss_guard.check.result import Result
from discuss_guard.reports import alerts, github, json, markdown, text


class Format(NamedTuple):
    render: Callable[[Sequence[Result]], str]
    """Takes one result for each workspace. Only a monorepo has several."""
    shows_skip_reason: bool = False
    """If it does not say why there was nothing to check, stderr does."""


FORMATS = {
    "text": Format(text.render, shows_skip_reason=True),
    "json": Format(json.render),
    "markdown": Format(markdown.render, shows_skip_reason=True),
    "github": Format(github.render, shows_skip_reason=True),
    "sarif": Format(alerts.render_sarif),
    "gitlab": Format(alerts.render_gitlab),
}
