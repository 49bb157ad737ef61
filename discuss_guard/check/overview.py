"""The workspace's decisions as a whole, for `status`."""

from collections.abc import Iterator

from discuss_guard.check.applicable import globs_that_fit_none_of, paths_in
from discuss_guard.check.load import LoadedDiscussions
from discuss_guard.check.result import Overview
from discuss_guard.decisions.status import Status
from discuss_guard.decisions.summarize import applicability_for
from discuss_guard.sources.git.tree import TreeReader


def overview_of(loaded: LoadedDiscussions) -> Overview | None:
    """None if there is no decision."""
    decisions = loaded.context.decisions
    if not decisions.all:
        return None
    applicability = applicability_for(decisions, paths=[])
    in_force = [decision.path for decision in decisions.all if decision.is_in_force]
    declared = [(path, glob) for path in in_force for glob in applicability.globs_of(path)]
    unmatched = set(globs_that_fit_none_of({glob for _, glob in declared}, _workspace_paths(loaded)))
    return Overview(
        in_force=len(in_force),
        proposed=sum(decision.status is Status.PROPOSED for decision in decisions.all),
        unmatched_patterns=[(path, glob) for path, glob in declared if glob in unmatched],
    )


def _workspace_paths(loaded: LoadedDiscussions) -> Iterator[str]:
    """Every file, from the commit or the folder that the decisions were read from."""
    files, prefix = loaded.context.files, loaded.workspace.prefix
    if isinstance(files, TreeReader):
        yield from (path.removeprefix(prefix) for path in files.tree.blobs(prefix or "."))
    else:
        yield from paths_in(loaded.workspace.folder)
