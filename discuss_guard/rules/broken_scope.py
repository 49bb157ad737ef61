from collections.abc import Iterator
from typing import TYPE_CHECKING

from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.rules.common_fixes import retire_command
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands
from discuss_guard.workspace.config import Severity

if TYPE_CHECKING:
    from discuss_guard.ledger.broken_scopes import BrokenScope


def check_change(change: WorkspaceChange) -> Iterator[Finding]:
    if not change.context.moves or not change.context.decisions.paths:
        return
    from discuss_guard.ledger.broken_scopes import BrokenScopes  # most changes move and delete nothing

    for scope in BrokenScopes(change).find():
        decision, globs = scope.decision, scope.broken_globs
        lines = enumerate(decision.document.text.split("\n"), start=1)
        line = next((number for number, text in lines if globs[0] in text), 1)
        fixes = [_new_patterns(scope)]
        if scope.new_globs[decision.path] == []:
            fixes.append(Fix("If it ended with its files, retire it", retire_command(decision)))
        message = f"This decision applies to {', '.join(globs)}. After this change, no such file exists."
        yield Finding(RULE, change, decision.path, line, message, fixes)


def _new_patterns(scope: "BrokenScope") -> Fix:
    commands = []
    for path, globs in scope.new_globs.items():
        if globs is None:
            return Fix(f"Edit the patterns in {path}, so that they fit the files that it is about")
        options = [word for glob in globs or [""] for word in ("--applies-to", glob)]
        commands.append(("revise", path, *options))
    advice = "Update its patterns" if scope.new_globs[scope.decision.path] else "If it still holds, remove its patterns"
    return Fix(advice, RunCommands(tuple(commands), tuple(scope.new_globs), blanks=()))


RULE = Rule(
    "broken-scope",
    "A change moves or deletes the last file that a pattern of a decision in force fitted.",
    Severity.WARNING,
    check=lambda discussion: iter(()),
    check_change=check_change,
)
