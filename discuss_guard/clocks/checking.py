"""Turns a query into a result: picks the clock and the scope, and runs the rules."""

import os
from collections.abc import Callable, Collection

from discuss_guard.clocks.committed import survey_commit
from discuss_guard.clocks.survey import UNSHALLOW, Query, Skip, Survey
from discuss_guard.clocks.working import survey_worktree
from discuss_guard.core.errors import GuardError
from discuss_guard.core.keys import resolve_key
from discuss_guard.core.layout import Layout
from discuss_guard.core.result import Result
from discuss_guard.core.rules import findings
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.workspace import find_workspace, relative
from discuss_guard.sources.worktree import Worktree


def check(query: Query, take_survey: Callable[[Query], Survey] | None = None) -> Result:
    try:
        survey = (take_survey or (survey_commit if query.clock == "git" else survey_worktree))(query)
    except Skip as reason:
        return Result(query.clock, skipped=str(reason))
    scope, keys = _scope(query, survey)
    notes = list(survey.notes)
    if cut := sorted(set(keys).intersection(survey.cut)):
        if query.clock == "git":
            raise hidden_history(cut[0])
        notes.append(f"This shallow clone hides history, so counts may be too low. {UNSHALLOW}")
    discussions = [survey.discussions[key] for key in sorted(keys)]
    found = [finding for discussion in discussions for finding in findings(discussion)]
    return Result(
        query.clock,
        discussions,
        sorted(found, key=lambda finding: (finding.key, finding.problem.path, finding.problem.line, finding.rule)),
        left_out=len(survey.discussions) - len(discussions),
        scope=scope,
        prefix=survey.site.prefix,
        notes=notes + [remark for discussion in discussions for remark in discussion.remarks()],
        unchecked=() if query.keys else survey.unchecked,
    )


def hidden_history(key: str) -> GuardError:
    return GuardError(f"this shallow clone hides the history of {key}. {UNSHALLOW}")


def find_key(word: str, keys: Collection[str], site: Site, start: str) -> str:
    as_path = relative(os.path.realpath(os.path.join(start, word)), site.folder)
    return resolve_key(word, keys, site.root, as_path)


def find_on_disk(word: str, start: str) -> tuple[Site, str]:
    """For the commands that write to a discussion."""
    folder = find_workspace(start)
    if folder is None:
        raise GuardError(f"no .discuss folder here or above, so no discussion is called {word}. Use -C to say where.")
    site = open_site(folder)
    return site, find_key(word, Worktree(site, Layout(site.config())).folders, site, start)


def _scope(query: Query, survey: Survey) -> tuple[str, Collection[str]]:
    if query.keys:
        try:
            return "named", {find_key(word, survey.discussions, survey.site, query.start) for word in query.keys}
        except GuardError as error:  # it may be one that we could not read
            raise GuardError(" ".join([str(error), *survey.unchecked])) from None
    if query.everything:
        return "all", survey.discussions
    if query.base or query.staged:
        return "base" if query.base else "staged", [key for key in survey.discussions if key in survey.changed]
    return "active", [key for key, discussion in survey.discussions.items() if discussion.active]
