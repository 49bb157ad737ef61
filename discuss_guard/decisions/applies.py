"""The three ways in which a decision applies to a file."""

from collections.abc import Callable, Collection, Iterable

from discuss_guard.decisions.citations import Citations
from discuss_guard.decisions.pattern_match import Pattern, excludes, fits, needed_names
from discuss_guard.decisions.summary import Summary

DECLARED, CITED, NAMED = WAYS = ("declared", "cited", "named")


class Applying:
    """How a decision applies to a file. A plain class, since importing `typing` would slow the context hook."""

    def __init__(self, summary: Summary, way: str, in_place_of: Summary | None = None, precision: int = 0) -> None:
        self.summary = summary
        self.way = way
        self.in_place_of = in_place_of
        """The decision that is cited or that names the file, if this one applies only as its successor."""
        self.precision = precision
        """If it is declared, how many folder and file names the pattern that fits spells out."""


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
        self._declared: list[tuple[Summary, Summary, list[Pattern]]] = []
        """(decision, declarer, patterns). A decision with no patterns is here for each predecessor that has some."""
        self._positions_by_name: dict[str, list[int]] = {}
        """Positions in `_declared`, by a folder or file name that a path needs. Under "" are those that need none."""
        self._patterns: dict[str, list[list[Pattern]]] = {}
        self._globs: dict[str, list[str]] = {}
        self._by_named_tail: dict[str, list[str]] = {}
        self.pattern_problems: list[str] = []
        for summary in summaries:
            self.pattern_problems += summary.pattern_problems
            if summary.globs:
                self._add_patterns(summary)
            for tail in summary.named:
                self._by_named_tail.setdefault(tail, []).append(summary.path)

    def _add_patterns(self, declarer: Summary) -> None:
        patterns = [pattern for glob in declarer.globs for pattern in declarer.translations.get(glob, ())]
        names = {self._rarest_name(glob) for glob in declarer.globs if not glob.startswith("!")}
        for summary in self._with_successors(declarer, lambda successor: not successor.globs):
            for name in names:
                self._positions_by_name.setdefault(name, []).append(len(self._declared))
            self._patterns.setdefault(summary.path, []).append(patterns)
            self._declared.append((summary, declarer, patterns))
            self._globs.setdefault(summary.path, []).extend(declarer.globs)

    def _rarest_name(self, glob: str) -> str:
        """Of the names that a path needs to fit the glob, the one with the fewest decisions so far. "" if none."""
        return min(needed_names(glob), key=lambda name: len(self._positions_by_name.get(name, ())), default="")

    def _declared_for(self, path: str) -> list[tuple[Summary, Summary, list[Pattern]]]:
        """Those of `_declared` that the path's folder and file names do not rule out."""
        positions = {each for name in ("", *path.split("/")) for each in self._positions_by_name.get(name, ())}
        return [self._declared[position] for position in sorted(positions)]

    def decisions_for(
        self, path: str, text: str, repositories: Collection[str], with_proposals: bool = False
    ) -> list[Applying]:
        """The decisions in force that apply to the file, in the order to show them.

        `repositories` are the names that our own repository has in URLs. With `with_proposals`, the list ends with
        the proposed decisions that the file cites.
        """
        if path.startswith(self._record_folders):
            return []
        found = {}
        for summary, declarer, patterns in self._declared_for(path):
            if fits(patterns, path):
                found[summary.path] = Applying(summary, DECLARED, precision=_precision(declarer, path))
        cited = set(self._citations.cited_in(text, path, repositories))
        for way, paths in ((CITED, cited), (NAMED, self._naming(path))):
            for each in self._applying_with_successors(sorted(paths), way, path):
                found.setdefault(each.summary.path, each)
        in_force = in_order(each for each in found.values() if each.summary.is_in_force)
        if not with_proposals:
            return in_force
        return in_force + in_order(each for key, each in found.items() if key in cited and each.summary.is_proposed)

    def globs_of(self, decision: str) -> list[str]:
        """Its own patterns, or if it declares none, its predecessors'."""
        return list(dict.fromkeys(self._globs.get(decision, ())))

    def _naming(self, path: str) -> list[str]:
        """The decisions that name the path, or a tail of it that has a slash."""
        decisions = list(self._by_named_tail.get(path, ()))
        while path.count("/") > 1:
            path = path.partition("/")[2]
            decisions += self._by_named_tail.get(path, ())
        return decisions

    def _applying_with_successors(self, decisions: Iterable[str], way: str, file: str) -> list[Applying]:
        """The decisions and then their successors, less those whose "!" patterns exclude the file."""
        summaries = list(filter(None, map(self.summary_of, decisions)))
        found = [Applying(summary, way) for summary in summaries]
        found += [Applying(new, way, old) for old in summaries for new in self._with_successors(old)[1:]]
        return [each for each in found if not self._excludes(each.summary, file)]

    def _excludes(self, summary: Summary, file: str) -> bool:
        return any(excludes(patterns, file) for patterns in self._patterns.get(summary.path, ()))

    def _with_successors(
        self, first: Summary, is_followed: Callable[[Summary], bool] = lambda each: True
    ) -> list[Summary]:
        """`first`, its successors, their successors, and so on. A chain ends before one that is not followed."""
        found = [first]
        seen = {first.path}
        for summary in found:
            paths = [path for path in summary.successors if path not in seen]
            seen.update(paths)
            found += filter(is_followed, filter(None, map(self.summary_of, paths)))
        return found


def _precision(declarer: Summary, path: str) -> int:
    fitting = [glob for glob in declarer.globs if fits(declarer.translations.get(glob, []), path)]
    return max(map(_names_spelled_out, fitting), default=0)


def _names_spelled_out(glob: str) -> int:
    return sum(name not in ("", ".") and "*" not in name and "?" not in name for name in glob.split("/"))


def in_order(decisions: Iterable[Applying]) -> list[Applying]:
    """By how they apply, then the most precise pattern first, and then the newest first."""
    newest_first = sorted(decisions, key=lambda each: tuple(each.summary.recency), reverse=True)
    return sorted(newest_first, key=lambda each: (WAYS.index(each.way), -each.precision))
