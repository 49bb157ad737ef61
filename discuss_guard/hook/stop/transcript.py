"""Tells two conversations in one folder apart, by the discussions that a transcript names."""

import functools
import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterator

from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.text.digest import short_hash

_CHUNK = 1 << 20
_LARGE = 4 << 20
_FEW_NAMES = 40
_OVERLAP = 2000  # longer than any folder's name in JSON
_SEARCHES = "transcripts.json"
_MAX_REMEMBERED_FILES = 20
_SEPARATORS = (b"/", rb"\/", rb"\\", rb"\\\\")  # as JSON has them, and JSON within JSON
_WORD_BYTES = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


class Transcript:
    """A conversation's transcript, with those of its subagents."""

    def __init__(self, path: str, cache: Cache) -> None:
        self._path = path
        self._cache = cache
        self._root_name = os.path.basename(os.path.dirname(cache.folder))
        self._is_named: dict[str, bool] = {}

    @property
    def is_large(self) -> bool:
        try:
            return sum(map(os.path.getsize, self._files())) >= _LARGE
        except (OSError, ValueError):
            return False

    def may_have_touched(self, key: str) -> bool:
        """False only if the transcript is readable, has content and never names the discussion's folder."""
        self.search([key])
        return self._is_named[self._folder_of(key)]

    def search(self, keys: Collection[str]) -> None:
        """Looks for all of these discussions in one pass, and keeps the answers."""
        folders = set(map(self._folder_of, keys)) - self._is_named.keys()
        if not folders:
            return
        absent = self._certainly_absent(folders)
        self._is_named |= {folder: folder not in absent for folder in folders}

    def _certainly_absent(self, folders: set[str]) -> set[str]:
        """The folders that no file of the transcript names. Empty if it is missing, empty or unreadable."""
        absent = set(folders)
        try:
            if not os.path.isfile(self._path) or not os.path.getsize(self._path):
                return set()
            for path in self._files():
                if absent:
                    absent -= self._named_in(path, absent)
        except (OSError, ValueError):
            return set()
        return absent

    def _folder_of(self, key: str) -> str:
        """The discussion's folder with the one above it, such as "2026-03-01/cache" or ".discuss/cache"."""
        return key if "/" in key else f"{self._root_name}/{key}"

    def _files(self) -> Iterator[str]:
        """Claude Code keeps the subagents' transcripts in a folder that is named after the main one."""
        yield self._path
        for folder, _, names in os.walk(os.path.join(os.path.splitext(self._path)[0], "subagents")):
            yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names))

    def _named_in(self, path: str, folders: set[str]) -> set[str]:
        """A transcript only grows. So in a large one, a folder that was absent is looked for only in what is new."""
        size = os.path.getsize(path)
        if size < _LARGE:
            return _named_from(path, 0, folders)
        searches = self._cache.read_json(_SEARCHES)
        start, absent = 0, set()
        match searches.pop(short_hash(path), None):
            case [int(old_size), str(ending), list(names)] if old_size <= size and ending == _ending(path, old_size):
                start, absent = max(old_size - _OVERLAP, 0), set(map(str, names))
        named = _named_from(path, 0, folders - absent) | _named_from(path, start, absent)
        still_absent = sorted((absent | folders) - named)
        searches[short_hash(path)] = [size, _ending(path, size), still_absent]
        latest = list(searches.items())[-_MAX_REMEMBERED_FILES:]
        self._cache.write_json(_SEARCHES, dict(latest))
        return named & folders


def _ending(path: str, size: int) -> str:
    """A hash of the bytes just before `size`, which shows that the file was not rewritten."""
    with open(path, "rb") as file:
        file.seek(max(size - _OVERLAP, 0))
        return short_hash(file.read(min(size, _OVERLAP)))


def _named_from(path: str, start: int, folders: set[str]) -> set[str]:
    """Those of the folders that the file names from that offset on."""
    wanted = {(folder, name) for folder in folders for name in _spellings(folder.rpartition("/")[2])}
    named = set()
    window = b""
    with open(path, "rb") as file:
        file.seek(start)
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
