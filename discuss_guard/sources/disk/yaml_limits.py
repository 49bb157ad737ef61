"""Refuses YAML that is nested too deeply, that aliases make huge, or that gives a key twice.

It goes by the parser's events, since building the document is what would overflow the stack or fill the memory.
"""

from typing import Any, NamedTuple

import yaml

from discuss_guard.errors import GuardError, Malformed

_MAX_DEPTH = 64
_MAX_ALIASED_SIZE = 1_000_000


class _OpenCollection(NamedTuple):
    start: Any
    size_at_start: int
    children: list[Any]


def check_limits(text: str, loader: Any, name: str) -> None:
    size_by_anchor: dict[str | None, int] = {}
    open_collections: list[_OpenCollection] = []
    size = 0
    aliased_size = 0
    for event in yaml.parse(text, loader):
        if isinstance(event, yaml.NodeEvent) and open_collections:
            open_collections[-1].children.append(event)
        if isinstance(event, yaml.ScalarEvent):
            size_by_anchor[event.anchor] = len(event.value) + 1
            size += size_by_anchor[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += size_by_anchor.get(event.anchor, 0)
            aliased_size += size_by_anchor.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append(_OpenCollection(event, size, []))
            size_by_anchor[event.anchor] = _MAX_ALIASED_SIZE + 1  # an alias to it from inside never ends
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = open_collections.pop()
            size_by_anchor[closed.start.anchor] = size - closed.size_at_start
            if isinstance(closed.start, yaml.MappingStartEvent):
                _check_keys_differ(closed.children[::2], name)
        if aliased_size > _MAX_ALIASED_SIZE:
            raise GuardError(f"{name}:{_line(event)}: YAML aliases blow up here. Write the values out.")
        if len(open_collections) > _MAX_DEPTH:
            raise too_deep(name, _line(event))


def too_deep(name: str, line: int) -> GuardError:
    return GuardError(f"{name}:{line}: nested over {_MAX_DEPTH} levels deep. Flatten it.")


def _check_keys_differ(keys: list[Any], name: str) -> None:
    seen = set()
    for key in keys:
        if not isinstance(key, yaml.ScalarEvent):
            continue
        if key.value in seen:
            raise Malformed(name, _line(key), f"{key.value} is given twice. Keep one.")
        seen.add(key.value)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
