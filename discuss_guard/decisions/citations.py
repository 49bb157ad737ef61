"""The decisions that a file's text cites, by id or by file name."""

import re
from collections.abc import Iterable, Iterator, Mapping

_DOCUMENT_EXTENSION = r"\.(?:md|mdx|markdown|rst|adoc|txt)\b"
_NOT_IN_PATH = r"[^\w./\\%-]"
_ADR_ID = r"adr(?<![a-z0-9]adr)[-_ ]?#?(\d{1,4})(?![\d]|[-.]\d)"
_LONGEST_PATH = 400


class Citations:
    def __init__(self, decision_paths: Iterable[str], adr_by_number: Mapping[str, str]) -> None:
        self._adr_by_number = adr_by_number
        self._paths_by_name: dict[str, list[str]] = {}
        for path in decision_paths:
            self._paths_by_name.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        self._names_with_spaces = [name for name in self._paths_by_name if " " in name]

    def cited_in(self, text: str) -> Iterator[str]:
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


def may_cite(text: str) -> bool:
    """False if the text certainly cites no decision."""
    return re.search(f"adr|{_DOCUMENT_EXTENSION}", text.lower()) is not None


def _percent_decoded(path: str) -> str:
    if "%" not in path:
        return path
    from urllib.parse import unquote  # only now, as the import would slow the context hook

    return unquote(path).lower()


def _path_ending_at(text: str, end: int) -> str:
    backwards = text[max(end - _LONGEST_PATH, 0) : end][::-1]
    path_backwards: str = re.split(_NOT_IN_PATH, backwards, maxsplit=1)[0]
    return path_backwards[::-1]
