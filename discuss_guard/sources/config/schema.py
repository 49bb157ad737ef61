"""Checks the config file's values. Every scalar arrives as text, so `"5"` is 5 and a bare `off` is off."""

import enum
import functools
import posixpath
from collections.abc import Callable, Collection, Iterator
from typing import Any

from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.text.wording import did_you_mean, shorten
from discuss_guard.workspace.config import THRESHOLDS, CompareBy, DecideAs, Remind, Severity
from discuss_guard.workspace.values import KeyPath, whole_number, wrong_value

_NULLS = (None, "", "~", "null", "Null", "NULL")


def read_config_values(document: object) -> dict[str, Any]:
    """The fields of Config that the document sets."""
    values = {key: _READERS[key](value, (key,)) for key, value in _entries(document, (), _READERS).items()}
    if messages := tuple(_unknown_key_messages(document)):
        values["unknown_key_messages"] = messages
    return values


def _unknown_key_messages(document: object) -> Iterator[str]:
    """An unknown key is no error, since a later release may know it."""
    entries = _entries(document, ())
    mappings: list[tuple[str, object, Collection[str]]] = [("key", document, _READERS)]
    if "rules" in entries:
        mappings.append(("rule", entries["rules"], _rule_names()))
    for thresholds in _entries(entries.get("overrides"), ("overrides",)).values():
        mappings.append(("override", thresholds, THRESHOLDS))
    for noun, mapping, known_keys in mappings:
        for key in mapping if isinstance(mapping, dict) else ():
            if key not in known_keys:
                name = shorten(key, 60)
                yield f"the unknown {noun} {name!r} is ignored. {did_you_mean(name, list(known_keys))}"


def _entries(value: object, key_path: KeyPath, known_keys: Collection[str] | None = None) -> dict[str, object]:
    """A mapping's entries, less those that have no value or are not among the `known_keys`."""
    if value in _NULLS:
        return {}
    if not isinstance(value, dict):
        raise wrong_value(value, key_path, "a mapping of `key: value` lines")
    return {key: item for key, item in value.items() if item not in _NULLS and key in (known_keys or value)}


def _hours(value: object, key_path: KeyPath) -> float:
    text = str(value).strip()
    if not text.replace(".", "", 1).isdecimal():
        raise wrong_value(value, key_path, "a number of hours")
    return float(text)


def _choice(choices: type[enum.StrEnum], value: object, key_path: KeyPath) -> enum.StrEnum:
    try:
        return choices(str(value).strip().lower())
    except ValueError:
        *others, last = choices
        raise wrong_value(value, key_path, f"{', '.join(others)} or {last}") from None


def _switch(value: object, key_path: KeyPath) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise wrong_value(value, key_path, "true or false")
    return word in ("true", "yes", "on")


def _text(value: object, key_path: KeyPath) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise wrong_value(value, key_path, "text")
    return value.strip()


def _texts(value: object, key_path: KeyPath) -> tuple[str, ...]:
    """A list of texts. One text alone stands for a list of one."""
    items = value if isinstance(value, list) else [value]
    return tuple(_text(item, key_path) for item in items)


def _normalized(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _root(value: object, key_path: KeyPath) -> str:
    root = _normalized(_text(value, key_path))
    has_drive = root[1:2] == ":"
    if has_drive or root.split("/")[0] in ("", ".", "..", "~"):
        raise wrong_value(value, key_path, "a folder inside the workspace, such as docs/discuss")
    return root


def _folders(value: object, key_path: KeyPath) -> tuple[str, ...]:
    folders = tuple(map(_normalized, _texts(value, key_path)))
    for folder in folders:
        if folder.startswith(("/", "~")) or folder[1:2] == ":" or folder == "." or "*" in folder:
            raise wrong_value(folder, key_path, "folders relative to the workspace, with no *, such as docs/adr")
    return folders


def _file_name(value: object, key_path: KeyPath) -> str:
    name = _normalized(_text(value, key_path))
    if "/" in name or "*" in name or name.startswith("."):
        raise wrong_value(value, key_path, "a file name with no folder and no *, such as outline.md")
    return name


def _record_globs(value: object, key_path: KeyPath) -> tuple[str, ...]:
    globs = _texts(value, key_path)
    return tuple(_normalized(f"{glob}**" if glob.endswith(("/", "\\")) else glob) for glob in globs)


def _key_globs(value: object, key_path: KeyPath) -> tuple[str, ...]:
    return tuple(map(_key_glob, _texts(value, key_path)))


def _key_glob(glob: str) -> str:
    return _normalized(glob).removeprefix(f"{DEFAULT_ROOTS[0]}/")  # people paste the path


def _rule_names() -> list[str]:
    from discuss_guard.rules import all_rules  # the context hook needs them for nothing else, and they take 10 ms

    return [rule.name for rule in all_rules()]


def _rules(value: object, key_path: KeyPath) -> dict[str, str]:
    entries = _entries(value, key_path, _rule_names())
    return {name: _choice(Severity, severity, (*key_path, name)) for name, severity in entries.items()}


def _overrides(value: object, key_path: KeyPath) -> dict[str, dict[str, int]]:
    entries = _entries(value, key_path)
    return {_key_glob(glob): _thresholds(thresholds, (*key_path, glob)) for glob, thresholds in entries.items()}


def _thresholds(value: object, key_path: KeyPath) -> dict[str, int]:
    entries = _entries(value, key_path, THRESHOLDS)
    return {key: whole_number(number, (*key_path, key)) for key, number in entries.items()}


_READERS: dict[str, Callable[[object, KeyPath], object]] = {
    "root": _root,
    "stale_threshold": whole_number,
    "force_threshold": whole_number,
    "unrecorded_threshold": whole_number,
    "window_hours": _hours,
    "compare": functools.partial(_choice, CompareBy),
    "remind": functools.partial(_choice, Remind),
    "context_hook": _switch,
    "brief": _switch,
    "outline": _file_name,
    "decisions": _record_globs,
    "notes": _record_globs,
    "adr_dirs": _folders,
    "decide_as": functools.partial(_choice, DecideAs),
    "confirmed_headings": _texts,
    "exclude": _key_globs,
    "rules": _rules,
    "overrides": _overrides,
}
