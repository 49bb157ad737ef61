"""Runs the check, and reports it as annotations, a step summary and outputs."""

import json
import os
import sys
import tempfile
import uuid

from discuss_guard.action.checkout import prepare
from discuss_guard.action.inputs import flag, read_query
from discuss_guard.clocks.checking import check
from discuss_guard.commands.console import show, show_asides, use_utf8
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.reports import FORMATS, github, markdown


def main() -> int:
    use_utf8()
    try:
        return _check()
    except Exception as error:
        message = f"Could not check: {explain(error)}"
        show(github.command("error", message, title="discuss-guard"))
        _append("GITHUB_STEP_SUMMARY", markdown.render_message(message))
        _set_outputs(passed="false")
        return 2


def _check() -> int:
    query, strict, fail = read_query(), flag("strict", False), flag("fail", True)
    result = check(prepare(query, _event()))
    code = result.exit_code(strict)
    descriptor, report = tempfile.mkstemp(".json", "discuss-guard-", os.environ.get("RUNNER_TEMP"))
    with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
        print(FORMATS["json"](result), file=file)
    show(github.render(result))
    show_asides(result, "github")
    _append("GITHUB_STEP_SUMMARY", markdown.render(result))
    errors, warnings = result.count_of("error"), result.count_of("warning")
    _set_outputs(passed=str(code == 0).lower(), errors=str(errors), warnings=str(warnings), report=report)
    return 0 if code == 1 and not fail else code


def _event() -> object:
    if not (path := os.environ.get("GITHUB_EVENT_PATH")):
        return {}
    with open(path, "rb") as file:
        try:
            return json.load(file)
        except ValueError as error:
            raise GuardError(f"{path}: the event is not JSON ({error}). Check GITHUB_EVENT_PATH.") from None


def _set_outputs(**outputs: str) -> None:
    for name, value in outputs.items():
        end = uuid.uuid4().hex
        _append("GITHUB_OUTPUT", f"{name}<<{end}\n{value}\n{end}\n" if "\n" in value else f"{name}={value}\n")


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", newline="\n") as file:
            file.write(text)


if __name__ == "__main__":
    sys.exit(main())
