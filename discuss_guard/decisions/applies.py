"""The three ways in which a decision applies to a file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from discuss_guard.decisions.citations import Citations

DECLARED, CITED, NAMED = WAYS = ("declared", "cited", "named")

Pattern = tuple[str, str, str, bool]
"""(glob, needed_text, expression, includes). Only a path that has `needed_text` can fit. A "!" glob excludes."""


class Coverage:
    """What one decision says about files. A plain class, since importing `typing` would slow the context hook."""

    def __init__(
        self,
        path: str,
        is_in_force: bool,
        successors: list[str],
        recency: tuple[str, int, str],
        patterns: list[Pattern],
        named: list[str],
    ) -> None:
        self.path = path
        self.is_in_force = is_in_force
        self.successors = successors
        self.recency = recency
        """Sorts older decisions before newer ones."""
        self.patterns = patterns
        self.named = named
        """Paths from the workspace, or their tails."""


class Applicability:
    """Paths are relative to the workspace."""

    def __init__(
        self,
        decision_paths: Iterable[str],
        adr_by_number: Mapping[str, str],
        record_folders: Iterable[str],
        coverages: Iterable[Coverage],
        coverage_of: Callable[[str], Coverage | None],
    ) -> None:
        """`coverages` are at least those that have patterns or name files. `coverage_of` supplies any other."""
        self._citations = Citations(decision_paths, adr_by_number)
        self._record_folders = tuple(f"{folder}/" for folder in record_folders)
        self._coverage_of = coverage_of
        self._declaring: list[Coverage] = []
        self._by_named_tail: dict[str, list[str]] = {}
        for coverage in coverages:
            if coverage.patterns:
                self._declaring.append(coverage)
            for tail in coverage.named:
                self._by_named_tail.setdefault(tail, []).append(coverage.path)

    def decisions_for(self, path: str, text: str) -> dict[str, str]:
        """Maps each decision in force that applies to the file to one of `WAYS`, in the order to show them."""
        if path.startswith(self._record_folders):
            return {}
        declared = [coverage.path for coverage in self._declaring if fits(coverage.patterns, path)]
        found: dict[str, str] = {}
        for way, decisions in zip(WAYS, (declared, self._citations.cited_in(text), self._naming(path)), strict=True):
            for coverage in sorted(self._in_force(decisions), key=lambda each: each.recency, reverse=True):
                found.setdefault(coverage.path, way)
        return found

    def _naming(self, path: str) -> list[str]:
        """The decisions that name the path, or a tail of it that has a slash."""
        decisions = list(self._by_named_tail.get(path, ()))
        while path.count("/") > 1:
            path = path.partition("/")[2]
            decisions += self._by_named_tail.get(path, ())
        return decisions

    def _in_force(self, paths: Iterable[str]) -> Iterator[Coverage]:
        """A superseded decision stands for its successors, and a partly superseded one for itself too."""
        waiting = list(paths)
        seen = set()
        while waiting:
            path = waiting.pop()
            if path in seen:
                continue
            seen.add(path)
            coverage = self._coverage_of(path)
            if coverage:
                waiting += coverage.successors
                if coverage.is_in_force:
                    yield coverage


def fits(patterns: list[Pattern], path: str) -> bool:
    """As in .gitignore, the last pattern that fits decides."""
    for _, needed_text, expression, includes in reversed(patterns):
        if needed_text in path and re.search(expression, path):  # compiling them all would take 50 ms
            return includes
    return False
