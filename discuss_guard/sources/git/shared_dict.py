"""A dictionary that is cheap to copy, for the replay's state at each branch point."""

from collections.abc import Iterator
from typing import Generic, TypeVar

_BUCKETS = 128
V = TypeVar("V")


class SharedDict(Generic[V]):
    """Its entries are spread over buckets. A copy shares them, and a change replaces just one."""

    def __init__(self, buckets: list[dict[str, V]] | None = None) -> None:
        self._buckets = buckets or [{}] * _BUCKETS

    def copy(self) -> "SharedDict[V]":
        return SharedDict(list(self._buckets))

    def get(self, key: str) -> V | None:
        return self._buckets[_bucket_of(key)].get(key)

    def set(self, key: str, value: V | None) -> None:
        """None removes the key."""
        index = _bucket_of(key)
        bucket = dict(self._buckets[index])
        if value is None:
            bucket.pop(key, None)
        else:
            bucket[key] = value
        self._buckets[index] = bucket

    def as_dict(self) -> dict[str, V]:
        return {key: value for bucket in self._buckets for key, value in bucket.items()}

    def items_missing_from(self, other: "SharedDict[V]") -> Iterator[tuple[str, V]]:
        for ours, theirs in zip(self._buckets, other._buckets, strict=True):
            if ours is not theirs:
                yield from ((key, ours[key]) for key in ours.keys() - theirs.keys())


def _bucket_of(key: str) -> int:
    return hash(key) % _BUCKETS
