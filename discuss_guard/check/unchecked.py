"""What is in scope, but could not be checked. Each message has the cause and the cure, and makes the exit code 2."""

from collections.abc import Sequence

from discuss_guard.check.discussions import CountedDiscussions
from discuss_guard.check.load import CheckOptions, LoadedDiscussions
from discuss_guard.check.result import Scope
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import stale_outline
from discuss_guard.sources.git.command import UNSHALLOW
from discuss_guard.workspace.config import Clock, Severity
from discuss_guard.workspace.files import OUTLINE_TOO_LARGE


def unknown_counts(
    discussions: Sequence[Discussion], loaded: LoadedDiscussions, counted: CountedDiscussions, options: CheckOptions
) -> list[str]:
    """A message if some discussion's count is known neither to git nor to the snapshot."""
    keys = [discussion.key for discussion in discussions]
    if options.clock == Clock.GIT:
        hidden = [key for key in keys if key in counted.history_truncated]
    elif options.staged or loaded.workspace.top is None:
        return []  # no commit is refused over this, and outside a repository there is no history to miss
    else:
        keys = [each.key for each in discussions if _needs_count(each) and each.key not in loaded.snapshot_keys]
        if keys and counted.git_failure:
            return [f"cannot count the rounds of {_first_and_others(keys)}: {counted.git_failure}"]
        hidden = [key for key in keys if key in counted.count_truncated]
    return [hidden_history_message(hidden)] if hidden else []


def hidden_history_message(keys: Sequence[str]) -> str:
    return f"this shallow clone hides the history of {_first_and_others(keys)}. {UNSHALLOW}"


def _needs_count(discussion: Discussion) -> bool:
    return discussion.config.stale_threshold > 0 and stale_outline.RULE.severity_in(discussion) != Severity.OFF


def outlines_too_large(discussions: Sequence[Discussion]) -> list[str]:
    return [f"{each.outline_path} {OUTLINE_TOO_LARGE}" for each in discussions if each.files.outline.data is None]


def outlines_too_deep(loaded: LoadedDiscussions, options: CheckOptions) -> list[str]:
    """A message about the outlines that lie too deep. Under --base and --staged, only changed ones count."""
    context = loaded.context
    paths = [f"{context.root}/{path}" for path in context.layout.outlines_too_deep(context.files.paths_under_root)]
    if paths and loaded.earlier and options.scope in (Scope.BASE, Scope.STAGED):
        changed = {path for path, _ in loaded.earlier.difference.hunks(excluded=())}
        paths = [path for path in paths if path in changed]
    if not paths:
        return []
    cause = f"a discussion lies one or two folders below {context.root}, and no deeper"
    return [f"skipped {_first_and_others(paths)}: {cause}. Move its folder up, or list it under `exclude`."]


def _first_and_others(names: Sequence[str]) -> str:
    return f"{names[0]} and {len(names) - 1} more" if len(names) > 1 else names[0]
