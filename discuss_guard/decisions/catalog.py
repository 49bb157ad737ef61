"""The workspace's decisions, in discussions and in ADR folders, and which supersedes which."""

import bisect
import functools
import itertools
import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from discuss_guard.decisions.ids import numbered_names, parse_name
from discuss_guard.decisions.quotes import read_quotes
from discuss_guard.decisions.read import DecisionText, read_decision
from discuss_guard.decisions.reason import decided_of, reason_of
from discuss_guard.decisions.status import Reference, Status
from discuss_guard.markdown.document import Document, parse
from discuss_guard.markdown.links import WikiPages, possible_paths
from discuss_guard.text.digest import BLANK_DIGEST
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import FileKind, WorkspaceFiles
from discuss_guard.workspace.layout import Layout, is_decision_document


class Decision(NamedTuple):
    path: str
    """Relative to the workspace."""
    discussion: str | None
    """None for an ADR."""
    digest: str
    text: DecisionText
    data: bytes

    @property
    def document(self) -> Document:
        return parse(self.data)

    @property
    def title_or_name(self) -> str:
        return self.text.title or posixpath.basename(self.path)

    @property
    def recency(self) -> tuple[str, int, str]:
        """A key that grows with time. A decision with no date has that of its folder's or its own name."""
        date_in_path = re.search(r"\d{4}-\d\d-\d\d", self.path)
        name = parse_name(self.path)
        return self.text.date or (date_in_path[0] if date_in_path else ""), name.numbers.start if name else 0, self.path

    @property
    def reason(self) -> str | None:
        return reason_of(self.document)

    @property
    def decided(self) -> str:
        """Its title, and what holds if the title does not say that. It leaves out what is superseded."""
        quotes = read_quotes(self.document)
        statements = [quote.statement for quote in quotes if not quote.is_superseded]
        if not quotes:
            statements = [each for each in [decided_of(self.document)] if each and each != self.reason]
        title = self.title_or_name
        if any(title in (quote.statement, quote.words) for quote in quotes):
            return "; ".join(statements) or title
        return f"{title} ({'; '.join(each.removesuffix('.') for each in statements)})" if statements else title

    @property
    def is_superseded(self) -> bool:
        """True also if only a part is."""
        return self.text.status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED)

    @property
    def reads_as_in_force(self) -> bool:
        return self.text.status in (Status.CONFIRMED, None)

    @property
    def is_in_force(self) -> bool:
        """True also if only a part is, and for a status that we do not know."""
        return not self.is_dead and self.text.status != Status.PROPOSED and not self.text.is_set_aside

    @property
    def is_dead(self) -> bool:
        return self.text.status in (Status.REJECTED, Status.SUPERSEDED)


class Decisions:
    """Reads a decision only when it is asked for."""

    def __init__(self, root: str, config: Config, layout: Layout, files: WorkspaceFiles) -> None:
        self.root = root
        self.config = config
        self.layout = layout
        self.files = files
        self._by_number = functools.cache(self._by_number_below)
        self.get = functools.cache(self._read)
        """The decision at a path from the workspace. None if that file is no decision."""

    @functools.cached_property
    def paths(self) -> list[str]:
        """The paths of all decisions, sorted. One of them may turn out to be blank."""
        under_root = self.files.paths_under_root
        names = [name for name in under_root if self.layout.decision_key(name, self._folders_with_outline)]
        paths = [f"{self.root}/{name}" for name in names if is_decision_document(name)]
        return sorted({*paths, *self.files.adr_paths})

    @functools.cached_property
    def all(self) -> list[Decision]:
        return list(filter(None, map(self.get, self.paths)))

    def successor(self, decision: Decision) -> str | None:
        """The path of the decision that its own fields name as its successor."""
        return next(iter(self._resolve(decision, decision.text.superseded_by)), None)

    def successors(self, decision: Decision) -> list[str]:
        """Also those that stand beside its quotes."""
        quotes = [quote for quote in read_quotes(decision.document) if quote.is_superseded]
        beside_quotes = [
            Reference(link=quote.block.inline.links[-1].target) for quote in quotes if quote.block.inline.links
        ]
        return list(dict.fromkeys(self._resolve(decision, [*decision.text.superseded_by, *beside_quotes])))

    def predecessors(self, decision: Decision) -> list[Decision]:
        """The decisions that its Supersedes fields lead to."""
        return list(filter(None, map(self.get, self._resolve(decision, decision.text.supersedes))))

    def with_number(self, number: int, discussion: str | None, folder: str = "") -> list[str]:
        """The paths that have this number: in the discussion, or for ADRs in the folder."""
        start = f"{self.root}/{discussion}/" if discussion else f"{folder}/"
        return self._by_number(start).get(number, [])

    def adrs_with_number(self, number: int, in_discussion: Iterable[str]) -> list[str]:
        """What "ADR-0001" means in a discussion: its own ADR-0001 or 0001, or else those in the ADR folders."""
        own = [path for path in in_discussion if not posixpath.basename(path).lower().startswith("d")]
        return own or self._adrs_by_number.get(number, [])

    @functools.cached_property
    def _adrs_by_number(self) -> dict[int, list[str]]:
        return _by_number(self.files.adr_paths)

    def _by_number_below(self, start: str) -> dict[int, list[str]]:
        first = bisect.bisect_left(self.paths, start)
        return _by_number(itertools.takewhile(lambda path: path.startswith(start), self.paths[first:]))

    def _resolve(self, source: Decision, references: Iterable[Reference]) -> list[str]:
        paths = []
        for reference in references:
            candidates = [path for path in self._candidates(source, reference) if path != source.path]
            paths += [path for path in candidates if self.get(path)][:1]
        return paths

    @functools.cached_property
    def _wiki_pages(self) -> WikiPages:
        return WikiPages(self.paths)

    def _candidates(self, source: Decision, reference: Reference) -> list[str]:
        folder = posixpath.dirname(source.path)
        if reference.link is not None:
            return possible_paths(source.path, reference.link)
        if reference.wiki_page is not None:
            pages = self._wiki_pages.named(reference.wiki_page)
            return sorted(pages, key=lambda path: posixpath.dirname(path) != folder)
        nearby = self.with_number(reference.number or 0, source.discussion, folder)
        if reference.is_adr and source.discussion:
            adrs = self.adrs_with_number(reference.number or 0, nearby)
            return adrs if len(adrs) == 1 else []
        return nearby

    def key_of(self, path: str) -> str | None:
        """The key of the discussion that an outline or a record belongs to."""
        owners = self.layout.possible_owners(path.removeprefix(f"{self.root}/"))
        return next(
            (owner.key for owner in owners if path.startswith(f"{self.root}/") and owner.key in self._keys), None
        )

    def _owner(self, name: str) -> str | None:
        """The key of the folder whose decision this path under the root would be."""
        keys = [owner.key for owner in self.layout.possible_owners(name) if owner.kind == FileKind.DECISION]
        if len(keys) > 1:  # cache/decisions/D01-a.md could also lie at the top of the discussion cache/decisions
            keys.sort(key=lambda key: key not in self._keys)
        return keys[0] if keys and is_decision_document(name) else None

    @functools.cached_property
    def _keys(self) -> set[str]:
        return set(self.layout.discussion_keys(self._folders_with_outline))

    @functools.cached_property
    def _folders_with_outline(self) -> set[str]:
        return self.layout.folders_with_outline(self.files.paths_under_root)

    def _read(self, path: str) -> Decision | None:
        key = self._owner(path.removeprefix(f"{self.root}/")) if path.startswith(f"{self.root}/") else None
        if key is None and path not in self.files.adr_paths:
            return None
        content = self.files.content(path)
        if content is None or content.digest == BLANK_DIGEST:
            return None
        data = content.data or b""
        return Decision(path, key, content.digest, read_decision(parse(data), path), data)


def _by_number(paths: Iterable[str]) -> dict[int, list[str]]:
    by_number: dict[int, list[str]] = {}
    for name in numbered_names(paths):
        for number in name.numbers:
            by_number.setdefault(number, []).append(name.name)
    return by_number
