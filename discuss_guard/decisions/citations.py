"""The decisions that a file's text cites, by id or by file name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from discuss_guard.names import ADR_PREFIX, DOCUMENT_SUFFIXES, ID_NUMBER, MARKDOWN_SUFFIXES

_DOCUMENT_SUFFIX = rf"\.(?:{'|'.join(suffix[1:] for suffix in DOCUMENT_SUFFIXES)})\b"
_NOT_IN_PATH = r"[^\w./\\%-]"
_NUMBER = rf"{ID_NUMBER}(?![a-z]|[-.]\d)"
_ADR_IDS = rf"{ADR_PREFIX}({_NUMBER}(?:(?:/|(?:, ?| and | & )(?=0)){_NUMBER})*)"  # also ADR-0011/0012
_BEFORE_ANOTHER_ID = r"(?:[a-z0-9]|[a-z]-(?<!\bpre-)(?<!\bpost-)(?<!\bper-))\Z"  # "quadr 4" or "billing-ADR-4"
_FILE_VIEWS = ("/blob/", "/blame/", "/raw/", "/src/", "/tree/")
_URL_IN_REPOSITORY = rf"""(?x)
    (?: \[[^\[\]\n]*\]\(<?https? )?  # a link's label
    :// (?: raw\.[\w.]+ | [^\s/]+ (?=(?:/[^\s/]+){{2,6}}(?:{"|".join(_FILE_VIEWS)})) )
    (?P<path>[^\s)>]*)"""
_ID_IN_REPOSITORY = rf"(?<![\w./-])(?P<path>[\w./-]++)(?<!\.md)#{_ADR_IDS}"  # acme/cloud#ADR-1, but not a.md#adr-1
_FENCE = r"[ \t>]*(?:[-*+] |\d+[.)] )?(`{3,}(?!.*`)|~{3,})(.*)"
_LONGEST_PATH = 400


class Citations:
    def __init__(self, decision_paths: Iterable[str], adr_by_number: Mapping[str, str]) -> None:
        self._adr_by_number = adr_by_number
        self._paths_by_name: dict[str, list[str]] = {}
        for path in decision_paths:
            self._paths_by_name.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        self._names_with_spaces = [name for name in self._paths_by_name if " " in name]

    def cited_in(self, text: str, path: str, repositories: Collection[str]) -> set[str]:
        """`path` is that of the text's file. `repositories` are the names that our own repository has in URLs."""
        text = _without_other_repositories(text.lower(), repositories)
        is_markdown = path.lower().endswith(MARKDOWN_SUFFIXES)
        return {*self._by_id(_without_fences(text) if is_markdown else text), *self._by_file_name(text)}

    def _by_id(self, text: str) -> Iterator[str]:
        numbers = cited_adr_numbers(text) if self._adr_by_number else ()
        return filter(None, (self._adr_by_number.get(str(number)) for number in numbers))

    def _by_file_name(self, text: str) -> Iterator[str]:
        for name in self._names_with_spaces:
            text = text.replace(name, name.replace(" ", "%20"))  # a mention ends at a space
        for mention in {_path_ending_at(text, match.end()) for match in re.finditer(_DOCUMENT_SUFFIX, text)}:
            yield from self._meant_by(mention)

    def _meant_by(self, mention: str) -> list[str]:
        """The one decision that a path or a file name means. A name such as design.md needs a folder."""
        from discuss_guard.markdown.links import percent_decoded  # only now, as it adds 0.7 ms to the context hook

        *folders, name = percent_decoded(mention).lower().replace("\\", "/").split("/")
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


def cited_adr_numbers(text: str) -> Iterator[int]:
    """The number of each ADR's id in a text in lower case."""
    for ids in re.finditer(_ADR_IDS, text) if "adr" in text else ():
        if not re.search(_BEFORE_ANOTHER_ID, text[max(ids.start() - 10, 0) : ids.start()]):
            yield from map(int, re.findall(ID_NUMBER, ids[1]))


def _without_other_repositories(text: str, repositories: Collection[str]) -> str:
    def blank_unless_ours(match: re.Match[str]) -> str:
        first_parts = match["path"].strip("/").split("/")[:3]  # an owner, perhaps a subgroup, and a repository
        return match[0] if any(part in repositories for part in first_parts) else " "

    if "://" in text and any(part in text for part in ("://raw.", *_FILE_VIEWS)):
        text = re.sub(_URL_IN_REPOSITORY, blank_unless_ours, text)
    return re.sub(_ID_IN_REPOSITORY, blank_unless_ours, text) if "#adr" in text else text


def _without_fences(markdown: str) -> str:
    """A fence that is never closed stays, since a hunk can start with the end of one."""
    lines: list[str] = []
    opening, start = "", 0
    for line in markdown.splitlines():
        lines.append(line)
        fence = re.match(_FENCE, line)
        if fence and not opening:
            opening, start = fence[1], len(lines)
        elif fence and fence[1].startswith(opening) and not fence[2].strip():
            opening = ""
            del lines[start:]
    return "\n".join(lines)


def _path_ending_at(text: str, end: int) -> str:
    backwards = text[max(end - _LONGEST_PATH, 0) : end][::-1]
    path_backwards: str = re.split(_NOT_IN_PATH, backwards, maxsplit=1)[0]
    return path_backwards[::-1]
