"""The sentences that several reports close with."""

from discuss_guard.check.result import Result, Scope
from discuss_guard.rules import unrecorded_decision
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Severity

_MAX_KEYS = 3
_WHY_LEFT_OUT = {
    Scope.NAMED: "not named",
    Scope.BASE: "unchanged",
    Scope.ACTIVE: "inactive",
}
NO_CHANGES = "This change adds, withdraws and edits no decision."


def summary(result: Result) -> str:
    if result.skip_reason:
        return printable(result.skip_reason)
    counts = []
    for severity in (Severity.ERROR, Severity.WARNING):
        if result.count_of(severity):
            counts.append(plural(result.count_of(severity), severity))
    if result.unchecked:
        counts.append(f"{plural(len(result.unchecked), 'thing')} that could not be checked")
    checked = [plural(len(result.discussions), "discussion")] if result.discussions or result.left_out else []
    if result.checked_adrs or (result.has_adrs and not checked):
        checked.append(plural(result.checked_adrs, "ADR" if result.scope == Scope.ALL else "new or edited ADR"))
    text = f"Checked {' and '.join(checked) or '0 discussions'}: {', '.join(counts) or 'no findings'}."
    if result.left_out and result.scope in _WHY_LEFT_OUT:
        text += f" Left out {result.left_out} ({_WHY_LEFT_OUT[result.scope]}); --all checks every one."
    return text


def missing_section_warning(result: Result) -> str | None:
    """Names the outlines in which no item can be found, unless the team does not look for items."""
    discussions = filter(unrecorded_decision.looks_for_items, result.discussions)
    keys = [each.key for each in discussions if not each.has_confirmed_section]
    if not keys:
        return None
    names = ", ".join(keys[:_MAX_KEYS])
    if len(keys) > _MAX_KEYS:
        names += f" and {len(keys) - _MAX_KEYS} more"
    return f"No confirmed section in {names}, so no item was checked there. Add a heading such as ## Confirmed."
