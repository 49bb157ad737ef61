"""The decisions in force that have a pattern whose last file a change moves or deletes."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.moved_patterns import PathIndex, after_moves, translation
from discuss_guard.decisions.pattern_match import fits
from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.decisions.summarize import applicability_for
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.markdown.fields import FieldName, mentions_field


class BrokenScope(NamedTuple):
    decision: Decision
    broken_globs: list[str]
    new_globs: dict[str, list[str] | None]
    """By path, the patterns that each decision needs. None where they must be written by hand."""


class BrokenScopes:
    def __init__(self, change: WorkspaceChange) -> None:
        self._change = change
        self._decisions = change.context.decisions
        self._gone = PathIndex(path for path in change.context.moves if not path.startswith("../"))

    @functools.cached_property
    def _files(self) -> PathIndex:
        return PathIndex(self._change.list_files())

    def find(self) -> Iterator[BrokenScope]:
        candidates = self._decisions.whose_text(lambda text: _may_declare(text) and self._gone.may_be_matched_in(text))
        declarers = [each for each in candidates if self._broken(_own_globs(each))]
        predecessors: dict[Decision, list[Decision]] = {each: [] for each in declarers}
        for declarer in declarers:
            for successor in self._successors(declarer):
                predecessors.setdefault(successor, []).append(declarer)
        applicability = functools.cache(lambda: applicability_for(self._decisions, paths=[]))
        for decision, its_predecessors in predecessors.items():
            if not decision.is_in_force:
                continue
            globs = _own_globs(decision) or applicability().globs_of(decision.path)
            if broken := self._broken(globs):
                new_globs = {decision.path: self._repaired(globs)}
                if new_globs[decision.path] == []:  # with none of its own, it has its predecessors'
                    new_globs |= {each.path: self._repaired(_own_globs(each)) for each in its_predecessors}
                yield BrokenScope(decision, broken, new_globs)

    def _successors(self, first: Decision) -> list[Decision]:
        """Its successors, their successors, and so on."""
        found = [first]
        for decision in found:
            successors = filter(None, map(self._decisions.get, decision.all_successors))
            found += [each for each in successors if each not in found]
        return found[1:]

    def _broken(self, globs: Sequence[str]) -> list[str]:
        """A file that the decision excludes does not count, neither before the change nor after it."""

        def fits_any(glob: str, files: PathIndex) -> bool:
            paths = files.matching(glob)
            patterns = [pattern for each in globs for pattern in translation(each)] if paths else []
            return any(fits(patterns, path) for path in paths)

        including = [glob for glob in globs if not glob.startswith("!")]
        return [glob for glob in including if fits_any(glob, self._gone) and not fits_any(glob, self._files)]

    def _repaired(self, globs: Sequence[str]) -> list[str] | None:
        """A broken pattern follows its files, or is left out if they are deleted. An exclusion follows them too."""
        if not all(map(translation, globs)):
            return None  # `revise` refuses a pattern that cannot be read
        broken = self._broken(globs)
        repaired = []
        for glob in globs:
            is_outdated_exclusion = glob.startswith("!") and not self._files.matching(glob)
            moves = self._moves_of(glob) if glob in broken or is_outdated_exclusion else {}
            if moves:
                moved = after_moves(glob, moves, self._files)
                if moved is None:
                    return None
                repaired += moved
            elif glob not in broken:
                repaired.append(glob)
        return [] if all(glob.startswith("!") for glob in repaired) else list(dict.fromkeys(repaired))

    def _moves_of(self, glob: str) -> dict[str, str]:
        moves = ((old, self._change.context.moves[old]) for old in self._gone.matching(glob))
        return {old: new for old, new in moves if new and not new.startswith("../")}


def _may_declare(text: str) -> bool:
    return mentions_field(text, FieldName.APPLIES_TO) or "affects" in text


def _own_globs(decision: Decision) -> list[str]:
    return declared_globs(decision.document)
