"""Tells from decisions' file names whether two of them claim the same id."""

import re

from discuss_guard.decisions.ids import NumberedName

Id = tuple[str, int]
"""A series, such as "adr", and a number in it."""

_LANGUAGE_FOLDER = r"(?:/(?:i18n|l10n|locales?|translations))?/[a-z]{2}(?:[-_][A-Za-z]{2,4})?/"
_SCRIPT_AND_REGION = r"(?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl)){0,2}"
_LANGUAGE_AFTER_DOT = rf"(?i)\.(?!js|ts|py|rb|rs|go|sh|io|db)(?:[a-z]{{2}}|ch[st]){_SCRIPT_AND_REGION}$"
# Here the code could be a word of the title, so only common ones count.
_LANGUAGE_AFTER_DASH = rf"(?i)[-_](?:zh|cn|tw|hk|en|ja|jp|ko|kr|de|fr|es|it|pt|ru|[中英]文版?){_SCRIPT_AND_REGION}$"


def ids_of(decision: NumberedName) -> list[Id]:
    """D02 and 02 are one id. A bare prefix such as the E of E01-S001 and E01-S002 makes no id at all."""
    prefix = decision.prefix.lower()
    if prefix and not decision.has_decision_prefix and not prefix.endswith("-"):
        return []
    series = prefix.rstrip("-_ ") or "d"
    return [(series, number) for number in decision.numbers]


def is_translation(name: str, other: str) -> bool:
    """True for D01-cache.md and D01-cache.zh_CN.md, and for D01-cache.en.md and D01-缓存.zh.md."""
    stems = [each.rpartition(".")[0].lower() for each in (name, other)]
    languages = {language for stem in stems for language in re.findall(_LANGUAGE_AFTER_DOT, stem)}
    return len(languages) == 2 or without_language(name) == without_language(other)


def without_language(name: str) -> str:
    """What D01-cache.md, D01-cache.zh_CN.md, D01-cache-zh.md and zh/D01-cache.md have in common."""
    stem = re.sub(_LANGUAGE_AFTER_DOT, "", name.rpartition(".")[0])
    stem = re.sub(_LANGUAGE_AFTER_DASH, "", stem)
    return re.sub(_LANGUAGE_FOLDER, "/", stem)
