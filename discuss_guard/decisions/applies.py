"""The three ways in which a decision applies to a file."""

import re
from collections.abc import Callable, Collection, Iterable

from discuss_guard.decisions.citations import Citations
from discuss_guard.decisions.summary import Pattern, Summary

DECLARED, CITED, NAMED = WAYS = ("declared", "cited", "named")


class Applying:
    """How a decision applies to a file. A plain class, since importing `typing` would slow the context hook."""

    def __init__(self, summary: Summary, way: str, in_place_of: Summary | None = None) -> None:
        self.summary = summary
        self.way = way
        self.in_place_of = in_place_of
        """The decision that is cited or that names the file, if this one applies only as its successor."""


class Applicability:
    """Paths are relative to the workspace."""

    def __init__(
        self,
        citations: Citations,
        record_folders: Iterable[str],
        summaries: Iterable[Summary],
        summary_of: Callable[[str], Summary | None],
    ) -> None:
        """`summaries` are at least those that have patterns or name files. `summary_of` supplies any other."""
        self._citations = citations
        self._record_folders = tuple(f"{folder}/" for folder in record_folders)
        self.summary_of = summary_of
        self._declarers: dict[str, list[Summary]] = {}
        """For each decision that has patterns, those that declare them: itself, or else its predecessors."""
        self._by_named_tail: dict[str, list[str]] = {}
        for summary in summaries:
            for heir in self._with_successors(summary, lambda each: not each.globs) if summary.globs else ():
                self._declarers.setdefault(heir.path, []).append(summary)
            for tail in summary.named:
                self._by_named_tail.setdefault(tail, []).append(summary.path)

    def decisions_for(self, path: str, text: str, repositories: Collection[str] = ()) -> list[Applying]:
        """The decisions in force that apply to the file, in the order to show them.

        `repositories` are the names that our own repository has in URLs.
        """
        if path.startswith(self._record_folders):
            return []
        found: dict[str, Applying] = {}
        for decision, declarers in self._declarers.items():
            for declarer in declarers:
                if fits(declarer.patterns, path) and (summary := self.summary_of(decision)):
                    found[decision] = Applying(summary, DECLARED)
        for way, paths in ((CITED, self._citations.cited_in(text, path, repositories)), (NAMED, self._naming(path))):
            for each in self._with_stand_ins(sorted(paths), way, path):
                found.setdefault(each.summary.path, each)
        in_force = [each for each in found.values() if each.summary.is_in_force]
        return in_order(in_force)

    def globs_of(self, decision: str) -> list[str]:
        """Its own patterns, or if it declares none, its predecessors'."""
        return list(dict.fromkeys(glob for each in self._declarers.get(decision, ()) for glob in each.globs))

    def _naming(self, path: str) -> list[str]:
        """The decisions that name the path, or a tail of it that has a slash."""
        decisions = list(self._by_named_tail.get(path, ()))
        while path.count("/") > 1:
            path = path.partition("/")[2]
            decisions += self._by_named_tail.get(path, ())
        return decisions

    def _with_stand_ins(self, decisions: Iterable[str], way: str, file: str) -> list[Applying]:
        """The decisions and then their successors, less those whose "!" patterns exclude the file."""
        summaries = list(filter(None, map(self.summary_of, decisions)))
        found = [Applying(summary, way) for summary in summaries]
        found += [Applying(new, way, old) for old in summaries for new in self._with_successors(old)[1:]]
        return [each for each in found if not self._excludes(each.summary, file)]

    def _excludes(self, summary: Summary, file: str) -> bool:
        return any(excludes(declarer.patterns, file) for declarer in self._declarers.get(summary.path, ()))

    def _with_successors(
        self, first: Summary, is_followed: Callable[[Summary], bool] = lambda each: True
    ) -> list[Summary]:
        """Also the successors of those, and so on."""
        found = [first]
        seen = {first.path}
        for summary in found:
            paths = [path for path in summary.successors if path not in seen]
            seen.update(paths)
            found += filter(is_followed, filter(None, map(self.summary_of, paths)))
        return found


def in_order(decisions: Iterable[Applying]) -> list[Applying]:
    """By how they apply, and then the newest first."""
    newest_first = sorted(decisions, key=lambda each: tuple(each.summary.recency), reverse=True)
    return sorted(newest_first, key=lambda each: WAYS.index(each.way))


def excludes(patterns: list[Pattern], path: str) -> bool:
    return not fits([("", "", "", True), *patterns], path)


def fits(patterns: list[Pattern], path: str) -> bool:
    """As in .gitignore, the last pattern that fits decides."""
    for _, needed_text, expression, includes in reversed(patterns):
        if needed_text in path and re.search(expression, path):  # compiling them all would take 50 ms
            return includes
    return False
