"""Checks the config file's values. Every scalar arrives as text, so `"5"` is 5 and a bare `off` is off."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from typing import Any

from discuss_guard.core.config import THRESHOLDS
from discuss_guard.core.errors import BadValue
from discuss_guard.core.names import DEFAULT_ROOTS
from discuss_guard.core.rules import RULES
from discuss_guard.core.wording import did_you_mean, shorten

Where = tuple[object, ...]
_NULLS = (None, "", "~", "null", "Null", "NULL")


def read_settings(data: object) -> dict[str, Any]:
    """The Config fields that the file sets."""
    return {key: _READERS[key](value, (key,)) for key, value in _entries(data, (), _READERS)}


def whole_number(value: object, where: Where) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10):
        raise _wrong(value, where, "a whole number, 0 or more")
    return int(text)


def _wrong(value: object, where: Where, wanted: str) -> BadValue:
    name = where[-1] if where else "the file"
    found = "but is missing" if value is None else f"not {shorten(repr(value), 60)}"
    return BadValue(where, f"{name} must be {wanted}, {found}.")


def _entries(value: object, where: Where, keys: Collection[str] | None) -> Iterator[tuple[str, object]]:
    if value in _NULLS:
        return
    if not isinstance(value, dict):
        raise _wrong(value, where, "a mapping of `key: value` lines")
    for key, item in value.items():
        if keys is not None and key not in keys:
            name = shorten(key, 60)
            raise BadValue((*where, key), f"unknown key {name!r}. {did_you_mean(name, list(keys))}")
        if item not in _NULLS:
            yield key, item


def _hours(value: object, where: Where) -> float:
    if not str(value).strip().replace(".", "", 1).isdecimal():
        raise _wrong(value, where, "a number of hours")
    return float(str(value))


def _choice(*choices: str) -> Callable[[object, Where], str]:
    def read(value: object, where: Where) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise _wrong(value, where, f"{', '.join(choices[:-1])} or {choices[-1]}")
        return word

    return read


def _text(value: object, where: Where) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise _wrong(value, where, "text")
    return value.strip()


def _texts(value: object, where: Where) -> tuple[str, ...]:
    return tuple(_text(item, where) for item in (value if isinstance(value, list) else [value]))


def _slashes(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _root(value: object, where: Where) -> str:
    root = _slashes(_text(value, where))
    if root.split("/")[0] in ("", ".", "..", "~") or root[1:2] == ":":
        raise _wrong(value, where, "a folder inside the workspace, such as docs/discuss")
    return root


def _file_name(value: object, where: Where) -> str:
    name = _slashes(_text(value, where))
    if "/" in name or "*" in name or name.startswith("."):
        raise _wrong(value, where, "a file name with no folder and no *, such as outline.md")
    return name


def _record_globs(value: object, where: Where) -> tuple[str, ...]:
    return tuple(_slashes(glob + "**" if glob.endswith(("/", "\\")) else glob) for glob in _texts(value, where))


def _key_globs(value: object, where: Where) -> tuple[str, ...]:
    return tuple(map(_key_glob, _texts(value, where)))


def _key_glob(glob: str) -> str:
    return _slashes(glob).removeprefix(f"{DEFAULT_ROOTS[0]}/")  # people paste the path


def _rules(value: object, where: Where) -> dict[str, str]:
    severity = _choice("error", "warning", "off")
    return {rule: severity(item, (*where, rule)) for rule, item in _entries(value, where, RULES)}


def _overrides(value: object, where: Where) -> dict[str, dict[str, int]]:
    def thresholds(item: object, where: Where) -> dict[str, int]:
        return {key: whole_number(number, (*where, key)) for key, number in _entries(item, where, THRESHOLDS)}

    return {_key_glob(glob): thresholds(item, (*where, glob)) for glob, item in _entries(value, where, None)}


_READERS: dict[str, Callable[[object, Where], object]] = {
    "root": _root,
    **dict.fromkeys(THRESHOLDS, whole_number),
    "window_hours": _hours,
    "compare": _choice("content", "mtime"),
    "remind": _choice("on-change", "every-stop", "notify"),
    "outline": _file_name,
    "decisions": _record_globs,
    "notes": _record_globs,
    "confirmed_headings": _texts,
    "exclude": _key_globs,
    "rules": _rules,
    "overrides": _overrides,
}
