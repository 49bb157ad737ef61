"""Finds the item that an --item argument means, and the words by which a printed command names one."""

import re
from collections.abc import Sequence

from discuss_guard.errors import GuardError
from discuss_guard.outline.items import Item
from discuss_guard.text.terms import normalized
from discuss_guard.text.wording import shorten

_SHORT_ENOUGH = 30
_MAX_CANDIDATES = 10


def find_items(arguments: Sequence[str], items: Sequence[Item], option: str = "--item") -> list[Item]:
    """The items that the arguments mean, each once. Raises GuardError unless each fits exactly one."""
    return list(dict.fromkeys(_find_item(argument, items, option) for argument in arguments))


def fits_only_by_detail(argument: str, item: Item) -> bool:
    return not _fits(argument, [Item(item.line, item.text)])


def same_items(chosen: Sequence[Item], items: Sequence[Item]) -> list[Item]:
    """The chosen items, among those of an outline that was read again."""
    by_name = {item.name: item for item in items}
    for item in chosen:
        if item.name not in by_name:
            raise GuardError(f"the outline no longer has the item {shorten(item.text, 60)!r}. Try again.")
    return [by_name[item.name] for item in chosen]


def _find_item(argument: str, items: Sequence[Item], option: str) -> Item:
    fits = _fits(argument, items)
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise GuardError(f"{option} {argument!r} fits {len(fits)} items. Give more words, or a line: {_listed(fits)}")
    if items:
        raise GuardError(f"{option} {argument!r} fits no confirmed item. They are: {_listed(items)}")
    raise GuardError(f"{option} {argument!r} fits nothing, as the outline has no item under a heading like Confirmed.")


def words_for(item: Item, items: Sequence[Item]) -> str:
    """The start of the item's text, as far as it takes to fit no other item. If nothing does, its line."""
    for limit in (_SHORT_ENOUGH, 2 * _SHORT_ENOUGH, 4 * _SHORT_ENOUGH, len(item.statement)):
        words = _start_of(item.statement, limit)
        if not words.isdecimal() and _fits(words, items) == [item]:
            return words
    return str(item.line)


def _start_of(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    whole_words = text[: limit + 1].rpartition(" ")[0].rstrip(" |,;:")
    return whole_words if len(whole_words) > limit // 3 else text[:limit]


def _fits(argument: str, items: Sequence[Item]) -> list[Item]:
    """The items that fit most closely: by line, whole text, phrase, or single words."""
    phrase = normalized(argument)
    if phrase.isdecimal() and len(phrase) < 10 and any(int(phrase) <= item.line for item in items):
        return [item for item in items if item.line == int(phrase)]
    words = re.findall(r"[^\W_]+", phrase)
    return (
        [item for item in items if item.name == phrase]
        or [item for item in items if phrase in item.name and _has_phrase(item.name, phrase)]
        or [item for item in items if _has_words(normalized(item.text), words)]
        or [item for item in items if _has_words(normalized(f"{item.text} {item.detail}"), words)]
    )


def _has_words(text: str, words: Sequence[str]) -> bool:
    return bool(words) and all(_has_phrase(text, word) for word in words)


def _has_phrase(text: str, phrase: str) -> bool:
    """True if the text has the phrase, and not just as part of a longer English word."""
    if not phrase or phrase not in text:
        return False
    return re.search(f"(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])", text) is not None


def _listed(items: Sequence[Item]) -> str:
    entries = [f"line {item.line}: {shorten(item.text, 60)}" for item in items[:_MAX_CANDIDATES]]
    if len(items) > _MAX_CANDIDATES:
        entries.append(f"and {len(items) - _MAX_CANDIDATES} more")
    return "; ".join(entries)
