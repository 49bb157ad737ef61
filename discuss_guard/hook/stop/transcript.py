"""Tells two conversations in one folder apart, by the discussions that a transcript names."""

import functools
import json
import os
import re
import unicodedata
from collections.abc import Collection

_CHUNK = 1 << 20
_FEW_NAMES = 40
_OVERLAP = 2000  # longer than any folder's name in JSON
_SEPARATORS = (b"/", rb"\/", rb"\\", rb"\\\\")  # as JSON has them, and JSON within JSON
_WORD_BYTES = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def unnamed_keys(path: str, root: str, keys: Collection[str]) -> set[str]:
    """The discussions that no transcript of the conversation names. Empty if it is missing, blank or unreadable."""
    key_by_folder = {key if "/" in key else f"{os.path.basename(root)}/{key}": key for key in keys}
    unnamed = set(key_by_folder)
    try:
        if not os.path.isfile(path) or not os.path.getsize(path):
            return set()
        unnamed -= _named_in(path, unnamed)
        # Claude Code keeps the subagents' transcripts in a folder that is named after the main one.
        for parent, _, names in os.walk(os.path.join(os.path.splitext(path)[0], "subagents")):
            for file in filter(os.path.isfile, (os.path.join(parent, name) for name in names)):
                unnamed -= _named_in(file, unnamed)
    except OSError:
        return set()
    return {key_by_folder[folder] for folder in unnamed}


def _named_in(path: str, folders: set[str]) -> set[str]:
    """Those of the folders that the file names. Each has the one above it, as "2026-03-01/api" or ".discuss/api"."""
    wanted = {(folder, name) for folder in folders for name in _spellings(folder.rpartition("/")[2])}
    named = set()
    window = b""
    with open(path, "rb") as file:
        while wanted and (chunk := file.read(_CHUNK)):
            window = window[-_OVERLAP:] + chunk
            names = {name for _, name in wanted}
            candidates = names if len(names) <= _FEW_NAMES else _with_first_word_in(window, names)
            present = {name for name in candidates if name in window}
            named |= {folder for folder, name in wanted if name in present and _mention(folder, name).search(window)}
            wanted = {(folder, name) for folder, name in wanted if folder not in named}
    return named


def _with_first_word_in(text: bytes, spellings: Collection[bytes]) -> list[bytes]:
    """The spellings that the text may have. For many names, listing its words is quicker than a search for each."""
    words = set(text.translate(_ONLY_WORDS).split())
    possible = []
    for spelling in spellings:
        first_words = spelling.translate(_ONLY_WORDS).split()[:1]
        # JSON writes a line break as \n and a tab as \t, so that letter may be joined to the word.
        if not first_words or any(before + first_words[0] in words for before in (b"", b"n", b"t")):
            possible.append(spelling)
    return possible


def _spellings(folder: str) -> set[bytes]:
    """The name as JSON may have it: with or without escapes, and with accents composed or apart."""
    forms = {folder, unicodedata.normalize("NFC", folder), unicodedata.normalize("NFD", folder)}
    texts = {json.dumps(form, ensure_ascii=escapes)[1:-1] for form in forms for escapes in (True, False)}
    return {text.encode(errors="replace") for text in texts}


@functools.cache
def _mention(folder: str, name: bytes) -> re.Pattern[bytes]:
    """A pattern for one spelling of the folder's name. It finds "2026-03-01/api" and "api/outline.md", not "api".

    A name of several words, such as "api-design", is rare in prose, so it needs no path.
    """
    word = re.escape(name)
    separators = [re.escape(separator) for separator in _SEPARATORS]
    parents = [re.escape(parent) for parent in _spellings(folder.rpartition("/")[0])]
    follows_parent = b"|".join(b"(?<=%s)" % (parent + each + word) for parent in parents for each in separators)
    starts_word = rb"(?:(?<![A-Za-z0-9-]%s)|(?<=\\[nt]%s))" % (word, word)  # JSON's \n or \t may come before it
    follows_no_date = b"".join(rb"(?<!\d{4}-\d\d-\d\d%s)" % (each + word) for each in separators)
    precedes_own_file = rb"(?=[/\\]+(?:outline|decisions|notes)\b)"
    ends_word = rb"(?![A-Za-z0-9-])"
    stands_without_parent = starts_word + follows_no_date + (b"" if b"-" in name else precedes_own_file)
    # A pattern that starts with a literal is much quicker. So the word comes first, and lookbehinds check the rest.
    return re.compile(word + ends_word + b"(?:%s|%s)" % (follows_parent, stands_without_parent))
