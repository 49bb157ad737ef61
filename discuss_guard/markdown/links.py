"""Where a Markdown link leads."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator

# A scheme has no dot here, so that "main.py:12" stays a file.
_URL_OR_ANCHOR = r"[A-Za-z][A-Za-z0-9+-]*:|//|[#?]|$"
_PLAIN_PATH = r"[\w.-][\w./-]*"
_LINE_NUMBERS = r"(:\d+)+(-\d+)?$"


def possible_paths(source: str, target: str) -> list[str]:
    """The paths that a link in the file `source` can mean, the likeliest first. Empty for a URL or an anchor."""
    if re.match(_URL_OR_ANCHOR, target):
        return []
    folder = posixpath.dirname(source)
    paths = [posixpath.normpath(posixpath.join(folder, spelling).lstrip("/")) for spelling in _spellings(target)]
    return list(dict.fromkeys(paths))


def is_wiki_page(path: str, name: str) -> bool:
    return bool(WikiPages([path]).named(name))


class WikiPages:
    """An index from each [[name]] to the files that it can lead to, for looking up many links."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = {}
        for path in paths:
            tail = _folded(path)
            while tail:
                for name in {tail, tail.removesuffix(".md")}:
                    self._by_name.setdefault(name, []).append(path)
                tail = tail.partition("/")[2]

    def named(self, name: str) -> list[str]:
        """In the order in which they were given. As in Obsidian, the end of a path is enough."""
        return self._by_name.get(_folded(name.lstrip("./")), [])


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def relative_link(source: str, path: str) -> str:
    """The link to write in the file `source` so that it leads to `path`."""
    link = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")
    return re.sub(r"[%\s#?()<>|]", lambda match: "%" + match[0].encode().hex("%").upper(), link)


def _spellings(target: str) -> list[str]:
    """The file names that a target can stand for, with and without its anchor, escapes and line numbers."""
    if re.fullmatch(_PLAIN_PATH, target, re.ASCII):
        return [target]
    as_written = target.replace("\\", "/")
    without_anchor = re.split(r"[#?]", as_written)[0]
    unquoted = percent_decoded(without_anchor)
    spellings = [unquoted, without_anchor, as_written, re.sub(_LINE_NUMBERS, "", unquoted)]
    if not unquoted.isascii():
        spellings += [unicodedata.normalize("NFC", unquoted), unicodedata.normalize("NFD", unquoted)]
    return spellings


def percent_decoded(path: str) -> str:
    if "%" not in path:
        return path
    from urllib.parse import unquote

    return unquote(path)


def folders_above(path: str) -> Iterator[str]:
    """For "a/b/c.md", "a/b" and then "a"."""
    while path := path.rpartition("/")[0]:
        yield path
