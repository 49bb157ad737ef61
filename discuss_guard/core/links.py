"""Where a Markdown link leads."""

import posixpath
import re
import unicodedata


def candidates(source: str, target: str) -> list[str]:
    """The paths that a link in the file `source` can mean, the likeliest first. None for a URL or an anchor."""
    # A scheme has no dot here, so that "main.py:12" stays a file.
    if re.match(r"[A-Za-z][A-Za-z0-9+-]*:|//|[#?]|$", target):
        return []
    folder = posixpath.dirname(source)
    if re.fullmatch(r"[\w.-][\w./-]*", target, re.ASCII):
        return [posixpath.normpath(f"{folder}/{target}")]
    written = target.replace("\\", "/")
    path = re.split(r"[#?]", written)[0]
    spellings = [_unquote(path), path, written, re.sub(r"(:\d+)+(-\d+)?$", "", _unquote(path))]
    if not spellings[0].isascii():
        spellings += [unicodedata.normalize("NFC", spellings[0]), unicodedata.normalize("NFD", spellings[0])]
    paths = (spelling.lstrip("/") if spelling.startswith("/") else f"{folder}/{spelling}" for spelling in spellings)
    return list(dict.fromkeys(map(posixpath.normpath, paths)))


def relative_link(source: str, path: str) -> str:
    """The link to write in the file `source` so that it leads to `path`."""
    link = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")
    return re.sub(r"[%\s#?()<>]", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), link)


def _unquote(path: str) -> str:
    if "%" not in path:
        return path
    from urllib.parse import unquote

    return unquote(path)
