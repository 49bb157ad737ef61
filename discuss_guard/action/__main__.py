"""Runs the check, and reports it as annotations, a step summary and outputs."""

import os
import sys
import tempfile

from discuss_guard.action.checkout import WorkflowEvent, check_checkout
from discuss_guard.check.load import CheckOptions
from discuss_guard.commands.console import print_report, print_styled, use_utf8
from discuss_guard.errors import GuardError, explain
from discuss_guard.reports import github, json, markdown
from discuss_guard.reports.formats import FORMATS
from discuss_guard.workspace.config import Clock, Severity


def main() -> int:
    use_utf8()
    try:
        return _check()
    except Exception as error:
        message = f"Could not check: {explain(error)}"
        print_styled(github.workflow_command("error", message, title="discuss-guard"))
        _append("GITHUB_STEP_SUMMARY", markdown.render_message(message))
        _set_outputs(passed="false")
        return 2


def _check() -> int:
    options = read_options()
    is_strict = read_flag("strict", default="false")
    fails_on_findings = read_flag("fail", default="true")
    result = check_checkout(options, WorkflowEvent())
    exit_code = result.exit_code(is_strict)
    print_report([result], FORMATS["github"])
    summary = markdown.render([result])
    _append("GITHUB_STEP_SUMMARY", summary)
    _set_outputs(
        passed="true" if exit_code == 0 else "false",
        errors=result.count_of(Severity.ERROR),
        warnings=result.count_of(Severity.WARNING),
        report=_write_temporary(json.render([result]), ".json"),
        summary=_write_temporary(summary, ".md"),
    )
    return 0 if exit_code == 1 and not fails_on_findings else exit_code


def read_options() -> CheckOptions:
    clock = _input("clock") or Clock.GIT
    if clock not in list(Clock):
        raise _wrong_input("clock", "git, auto or mtime")
    threshold = _input("threshold")
    if threshold and not threshold.isdecimal():
        raise _wrong_input("threshold", "a whole number")
    start = _input("working-directory") or "."
    if not os.path.isdir(start):
        raise _wrong_input("working-directory", "a folder of the checkout")
    everything = read_flag("all", default="false")
    return CheckOptions(
        os.path.realpath(start),
        Clock(clock),
        base=_input("base") or None,
        everything=everything,
        every_adr=everything,
        threshold=int(threshold) if threshold else None,
    )


def read_flag(name: str, default: str) -> bool:
    value = _input(name).lower() or default
    if value not in ("true", "false"):
        raise _wrong_input(name, "true or false")
    return value == "true"


def _input(name: str) -> str:
    """action.yml passes each input as an INPUT_* variable."""
    variable = "INPUT_" + name.upper().replace("-", "_")
    return os.environ.get(variable, "").strip()


def _wrong_input(name: str, wanted: str) -> GuardError:
    return GuardError(f"the input `{name}` must be {wanted}, not {_input(name)!r}.")


def _write_temporary(text: str, suffix: str) -> str:
    """Returns the file's path."""
    descriptor, path = tempfile.mkstemp(suffix, "discuss-guard-", os.environ.get("RUNNER_TEMP"))
    with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
        print(text, file=file)
    return path


def _set_outputs(**values: object) -> None:
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))


def _append(variable: str, text: str) -> None:
    """Appends to the file that the variable names, if it is set."""
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", newline="\n") as file:
            file.write(text)


if __name__ == "__main__":
    sys.exit(main())
