"""Tells whether a path is an outline, a record or an ADR, and which discussion it belongs to.

ADRs are the decisions that a team keeps outside the root, in the folders of `adr_dirs`.
"""

import functools
import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from discuss_guard.markdown.document import find_links, find_wiki_links
from discuss_guard.markdown.links import WikiPages, possible_paths
from discuss_guard.names import ACKNOWLEDGED, DOCUMENT_SUFFIXES, META
from discuss_guard.text.digest import BLANK_DIGEST
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind
from discuss_guard.workspace.globs import matches_key, name_pattern

_WRITTEN_BY_DECIDE = "decisions/D[0-9]*.md"
_LITTER_NAMES = ("desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "4913")  # the last is Vim's test file
_LITTER_STARTS = ("readme", "~$")
_LITTER_ENDINGS = (
    *("~", ".swp", ".swo", ".orig", ".rej", ".bak", ".tmp", ".temp", ".part", ".crdownload", ".crswap", ".pyc"),
    *(".save", ".autosave", ".backup", "zone.identifier", "com.dropbox.attrs", "___jb_tmp___", "___jb_old___"),
)
_INDEXES = ("index.md", "_index.md", "toc.md")
_TEMPLATE_WORD = r"template|(?:m?adr|决策|记录|笔记)*模[板版]"
_TEMPLATE = rf"(?:(?:d?[0xn]+|m?adr|decision|note|record) )*(?:{_TEMPLATE_WORD})(?: (?:bare|minimal|short|long|full))*"
_MAX_DEPTH = 2  # of a discussion's folder below the root
_NOT_DECISIONS = {"agents", "changelog", "claude", "contributing", "gemini", "index", "qwen", "summary", "toc"}


class Owner(NamedTuple):
    """A folder that a file belongs to, provided that the folder has an outline."""

    key: str
    name: str
    """The file's name in that folder."""
    kind: FileKind


def is_never_a_record(name: str) -> bool:
    """True for hidden files, READMEs, indexes, templates, and what systems, editors and sync tools leave behind."""
    base = name.rpartition("/")[2].lower()
    without_serial_number = base.rstrip("0123456789").removesuffix(".")  # as in a.md.save.1
    return (
        "/." in f"/{name}"
        or base in _LITTER_NAMES
        or base.startswith(_LITTER_STARTS)
        or without_serial_number.endswith(_LITTER_ENDINGS)
        or (base in _INDEXES and name.count("/") <= 1)  # notes/redis/index.md is the note itself
        or (base.startswith("#") and base.endswith("#"))
        or "conflicted copy" in base
        or ".sync-conflict-" in base
        or (("template" in base or "模" in base) and _is_template(base))
        or ".tmpl." in base
    )


def _is_template(base: str) -> bool:
    """True for _template.md, D00-decision-template.md and 0001-a.template.md. Not for D04-email-template.md."""
    words = " ".join(re.findall(r"[^\W_]+", base.rpartition(".")[0] or base))
    return ".template" in base or re.fullmatch(_TEMPLATE, words) is not None


class Layout:
    """The config's `outline`, `decisions`, `notes` and `exclude`, applied to paths."""

    def __init__(self, config: Config) -> None:
        self._config = config
        decisions = name_pattern((*config.decisions, _WRITTEN_BY_DECIDE))
        self._record_patterns = {FileKind.DECISION: decisions, FileKind.NOTE: name_pattern(config.notes)}
        self.kind = functools.lru_cache(4096)(self._kind)
        self.possible_owners = functools.lru_cache(4096)(self._possible_owners)

    def is_decision(self, name: str) -> bool:
        return self.kind(name) == FileKind.DECISION

    def is_outline_path(self, path: str) -> bool:
        """True if this path under the root makes its folder a discussion."""
        return any(owner.kind == FileKind.OUTLINE for owner in self.possible_owners(path))

    def folders_with_outline(self, paths: Iterable[str]) -> set[str]:
        """The folders that these paths under the root make into discussions, excluded or not."""
        return {path.rpartition("/")[0] for path in paths if self.is_outline_path(path)}

    def could_hold_discussion_files(self, path: str, keys: Collection[str]) -> bool:
        """True if a folder at this path under the root could be a discussion, or hold records of one of `keys`."""
        owners = self.possible_owners(f"{path}/{self._config.outline}")
        return any(owner.kind == FileKind.OUTLINE or owner.key in keys for owner in owners)

    def outline_among(self, names: Collection[str]) -> str | None:
        """The outline's name. If several differ only in letter case, the configured spelling wins."""
        if self._config.outline in names:
            return self._config.outline
        return min((name for name in names if self.kind(name) == FileKind.OUTLINE), default=None)

    def discussion_files(self, files: Mapping[str, File]) -> DiscussionFiles | None:
        """One folder's files, sorted into the outline and the records. None if the folder is no discussion."""
        outline = self.outline_among(files)
        if outline is None:
            return None
        others = {name: file for name, file in files.items() if file.kind != FileKind.OUTLINE}
        records = {name: file for name, file in others.items() if file.digest != BLANK_DIGEST}
        return DiscussionFiles.of(outline, files[outline], records)

    def discussions(self, folders: Mapping[str, Mapping[str, File]]) -> dict[str, DiscussionFiles]:
        """The files of each of these folders that is a discussion."""
        with_outline = {key: found for key, files in folders.items() if (found := self.discussion_files(files))}
        return {key: with_outline[key] for key in self.discussion_keys(with_outline)}

    def discussion_keys(self, folders: Collection[str]) -> list[str]:
        """Of the folders with an outline, those that are neither excluded nor a discussion's folder of records."""
        return sorted(key for key in folders if self._may_be_discussion(key, folders))

    def decision_key(self, path: str, folders: Collection[str]) -> str | None:
        """The key of the folder that has this path under the root as a decision. None if it is no decision.

        `folders` are those with an outline. A folder without one can have decisions too.
        """
        owners = self.possible_owners(path)
        with_outline = [owner for owner in owners if owner.key in folders]
        for key, name, kind in with_outline or owners[:1]:
            # cache/old/D01-redis.md is set aside if cache/ has an outline and cache/old/ has none.
            is_set_aside = not with_outline and "/" not in name and key.rpartition("/")[0] in folders
            if kind == FileKind.DECISION and not is_set_aside and self._may_be_discussion(key, folders):
                return key
        return None

    def outlines_too_deep(self, paths: Collection[str]) -> list[str]:
        """Those of these paths under the root that would be outlines if they lay higher."""
        ending = f"/{self._config.outline.lower()}"
        outlines = [path for path in paths if path.lower().endswith(ending) and path.count("/") > _MAX_DEPTH]
        outlines = [path for path in outlines if not self.possible_owners(path) and not is_never_a_record(path)]
        return sorted(path for path in outlines if not self._is_excluded(path.rpartition("/")[0]))

    def _kind(self, name: str) -> FileKind | None:
        """What a file of this name is to its discussion, if anything."""
        name = name.lower()
        if name == self._config.outline.lower():
            return FileKind.OUTLINE
        if name == ACKNOWLEDGED:
            return FileKind.NOTE
        for kind, pattern in self._record_patterns.items():
            if pattern.fullmatch(name) and name != META and not is_never_a_record(name):
                return kind
        return None

    def _possible_owners(self, path: str) -> list[Owner]:
        """The folders in which this path under the root would be an outline or a record."""
        owners = []
        name = path
        for _ in range(_MAX_DEPTH):
            folder, slash, name = name.partition("/")
            if not slash or folder.startswith("."):
                break
            kind = self.kind(name)
            if kind:
                owners.append(Owner(path[: -len(name) - 1], name, kind))
        return owners

    def _may_be_discussion(self, key: str, folders: Collection[str]) -> bool:
        """False also for a discussion's folder of records, such as cache/notes, even if it has an outline.md."""
        parent, _, folder = key.rpartition("/")
        holds_records = parent in folders and self.kind(f"{folder}/{self._config.outline}") is not None
        return not holds_records and not self._is_excluded(key)

    def _is_excluded(self, key: str) -> bool:
        return any(matches_key(key, pattern) for pattern in self._config.exclude)


def is_decision_document(name: str) -> bool:
    """False for pictures, templates, indexes and agents' instruction files."""
    stem, suffix = posixpath.splitext(posixpath.basename(name).lower())
    return suffix in DOCUMENT_SUFFIXES and stem.strip("_") not in _NOT_DECISIONS and not is_never_a_record(name)


def linked_adrs(outline_path: str, data: bytes | None, adr_paths: Collection[str]) -> frozenset[str]:
    """Those of `adr_paths` that the outline links to."""
    if not data or not adr_paths:
        return frozenset()

    def adrs_for(target: str) -> list[str]:
        return [path for path in possible_paths(outline_path, target) if path in adr_paths]

    links = find_links(data, lambda target: bool(adrs_for(target)))
    linked = {path for link in links for path in adrs_for(link.target)}
    if names := find_wiki_links(data):
        pages = _wiki_pages(frozenset(adr_paths))
        linked.update(path for name in names for path in pages.named(name))
    return frozenset(linked)


@functools.lru_cache(maxsize=4)
def _wiki_pages(adr_paths: frozenset[str]) -> WikiPages:
    """Every outline, and every version of one, asks about the same ADRs."""
    return WikiPages(adr_paths)
