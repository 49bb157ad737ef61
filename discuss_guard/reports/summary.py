"""The sentence that closes a report."""

from discuss_guard.model.config import Severity
from discuss_guard.model.result import Result, Scope
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural

_WHY_LEFT_OUT = {
    Scope.NAMED: "not named",
    Scope.BASE: "unchanged",
    Scope.STAGED: "not staged",
    Scope.ACTIVE: "inactive",
}


def summary(result: Result) -> str:
    if result.skip_reason:
        return printable(result.skip_reason)
    counts = []
    for severity in (Severity.ERROR, Severity.WARNING):
        if result.count_of(severity):
            counts.append(plural(result.count_of(severity), severity))
    if result.unchecked:
        counts.append(f"{plural(len(result.unchecked), 'path')} that could not be read")
    text = f"Checked {plural(len(result.discussions), 'discussion')}: {', '.join(counts) or 'no findings'}."
    if result.left_out:
        text += f" Left out {result.left_out} ({_WHY_LEFT_OUT[result.scope]}); --all checks every one."
    return text
