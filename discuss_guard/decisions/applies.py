"""The three ways in which a decision applies to a file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

DECLARED, CITED, NAMED = WAYS = ("declared", "cited", "named")

Pattern = tuple[str, str, str, bool]
"""(glob, needed_text, expression, includes). Only a path that has `needed_text` can fit. A "!" glob excludes."""

_DOCUMENT_EXTENSION = r"\.(?:md|mdx|markdown|rst|adoc|txt)\b"
_NOT_IN_PATH = r"[^\w./\\%-]"
_ADR_ID = r"adr(?<![a-z0-9]adr)[-_ ]?#?(\d{1,4})(?![\d]|[-.]\d)"
_LONGEST_PATH = 400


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
        self._adr_by_number = adr_by_number
        self._record_folders = tuple(f"{folder}/" for folder in record_folders)
        self._coverage_of = coverage_of
        self._paths_by_name: dict[str, list[str]] = {}
        for path in decision_paths:
            self._paths_by_name.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        self._names_with_spaces = [name for name in self._paths_by_name if " " in name]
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
        for way, decisions in zip(WAYS, (declared, self._cited_in(text), self._naming(path)), strict=True):
            for coverage in sorted(self._in_force(decisions), key=lambda each: each.recency, reverse=True):
                found.setdefault(coverage.path, way)
        return found

    def _cited_in(self, text: str) -> Iterator[str]:
        text = text.lower()
        if self._adr_by_number:
            numbers = {str(int(digits)) for digits in re.findall(_ADR_ID, text)}
            yield from (self._adr_by_number[number] for number in numbers if number in self._adr_by_number)
        for name in self._names_with_spaces:
            text = text.replace(name, name.replace(" ", "%20"))  # a mention ends at a space
        for mention in {_path_ending_at(text, match.end()) for match in re.finditer(_DOCUMENT_EXTENSION, text)}:
            yield from self._meant_by(_percent_decoded(mention))

    def _meant_by(self, mention: str) -> list[str]:
        """The one decision that a path or a file name means. A name such as design.md needs a folder."""
        *folders, name = mention.replace("\\", "/").split("/")
        if name not in self._paths_by_name:
            name = re.sub(r"^[^\0-~]+", "", name)  # Chinese puts no space before it
        paths = self._paths_by_name.get(name, [])
        tail = f"/{name}"
        is_specific = any(map(str.isdigit, name))
        while folders and paths and (len(paths) > 1 or not is_specific):
            tail = f"/{folders.pop()}{tail}"
            paths = [path for path in paths if f"/{path.lower()}".endswith(tail)]
            is_specific = True
        return paths if len(paths) == 1 and is_specific else []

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


def may_cite(text: str) -> bool:
    """False if the text certainly cites no decision."""
    return re.search(f"adr|{_DOCUMENT_EXTENSION}", text.lower()) is not None


def fits(patterns: list[Pattern], path: str) -> bool:
    """As in .gitignore, the last pattern that fits decides."""
    for _, needed_text, expression, includes in reversed(patterns):
        if needed_text in path and re.search(expression, path):  # compiling them all would take 50 ms
            return includes
    return False


def _percent_decoded(path: str) -> str:
    if "%" not in path:
        return path
    from urllib.parse import unquote  # only now, as the import would slow the context hook

    return unquote(path).lower()


def _path_ending_at(text: str, end: int) -> str:
    backwards = text[max(end - _LONGEST_PATH, 0) : end][::-1]
    path_backwards: str = re.split(_NOT_IN_PATH, backwards, maxsplit=1)[0]
    return path_backwards[::-1]
