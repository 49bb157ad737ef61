"""The workspace's decisions, in discussions and in ADR folders, and which supersedes which."""

import bisect
import functools
import itertools
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from discuss_guard.decisions.ids import DecisionId, numbered_names, numbering_folder, parse_name, slug
from discuss_guard.decisions.quotes import Quote, read_quotes
from discuss_guard.decisions.read import ISO_DATE, read_decision
from discuss_guard.decisions.status import IN_FORCE, Reference, Status
from discuss_guard.markdown.document import Document, parse
from discuss_guard.markdown.fields import mentions_supersedes
from discuss_guard.markdown.links import WikiPages, percent_decoded, possible_paths
from discuss_guard.names import ID_NUMBER
from discuss_guard.text.digest import BLANK_DIGEST, PARSE_LIMIT, Content
from discuss_guard.text.encoding import decode
from discuss_guard.text.terms import normalized
from discuss_guard.text.wording import shorten
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import FileKind, WorkspaceFiles
from discuss_guard.workspace.layout import Layout, is_decision_document

_MAX_QUOTED = 60


class Decision:
    def __init__(self, path: str, discussion: str | None, content: Content, catalog: "Decisions") -> None:
        self.path = path
        """Relative to the workspace."""
        self.discussion = discussion
        """None for an ADR."""
        self.digest = content.digest
        self.data = content.data or b""
        self.text = read_decision(self.document, path)
        """What the record itself says."""
        self.catalog = catalog

    @property
    def document(self) -> Document:
        return parse(self.data)

    @functools.cached_property
    def quotes(self) -> list[Quote]:
        return read_quotes(self.document)

    @property
    def title_or_name(self) -> str:
        return self.text.title or posixpath.basename(self.path)

    @property
    def recency(self) -> tuple[str, int, str]:
        """A key that grows with time. A decision with no date has that of its folder's or its own name."""
        date_in_path = re.search(ISO_DATE, self.path)
        name = parse_name(self.path)
        return self.text.date or (date_in_path[0] if date_in_path else ""), name.numbers.start if name else 0, self.path

    @functools.cached_property
    def status(self) -> Status | None:
        """Its own, unless another decision says that it supersedes this one.

        `decide` writes Supersedes also where a part stays, so a decision that says "partly" is believed.
        """
        own = self.text.status
        superseders = self.catalog.superseders(self)
        if not superseders or own is Status.PARTLY_SUPERSEDED:
            return own
        if any(self in self.catalog.wholly_superseded_by(each) for each in superseders):
            return Status.SUPERSEDED
        return Status.PARTLY_SUPERSEDED if own in IN_FORCE else own

    @property
    def is_in_force(self) -> bool:
        """True also if only a part is."""
        return self.status in IN_FORCE

    @property
    def all_successors(self) -> list[str]:
        """The paths of the successors that it names, and of the decisions that say they supersede it."""
        superseders = [each.path for each in self.catalog.superseders(self)]
        return list(dict.fromkeys([*self.catalog.successors(self), *superseders]))

    @property
    def can_supersede(self) -> bool:
        return self.text.status not in (Status.PROPOSED, Status.REJECTED)

    @property
    def status_problems(self) -> list[str]:
        """A message, if its status is a word that we do not know."""
        if self.status is not Status.OTHER:
            return []
        words = shorten(self.text.status_text or "", _MAX_QUOTED)
        return [
            f'{self.path}:{self.text.status_line}: the status "{words}" is unknown, so the decision counts as in '
            "force. Start it with Accepted, Proposed, Rejected, Deprecated or Superseded."
        ]


class Decisions:
    """Reads a decision only when it is asked for."""

    def __init__(
        self,
        root: str,
        config: Config,
        layout: Layout,
        files: WorkspaceFiles,
        possible_superseders: Collection[str] | None = None,
    ) -> None:
        """`possible_superseders` spares reading every decision for its Supersedes field, where a caller knows them."""
        self._possible_superseders = possible_superseders
        self.root = root
        self.config = config
        self.layout = layout
        self.files = files
        self.folders = [root, *config.adr_dirs]
        """Those that hold records."""
        self._numbered_below = functools.cache(self._find_numbered_below)
        self.predecessors = functools.cache(self._predecessors)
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
        return self._at(self.paths)

    def whose_text(self, is_wanted: Callable[[str], bool], among: Iterable[str] | None = None) -> list[Decision]:
        """The decisions whose text passes a quick test. The others are not parsed."""
        return self._at(path for path, text in self._texts(among) if is_wanted(text))

    def _texts(self, among: Iterable[str] | None) -> Iterator[tuple[str, str]]:
        contents = ((path, self.files.content(path)) for path in (self.paths if among is None else among))
        return ((path, decode(content.data or b"")) for path, content in contents if content)

    def _at(self, paths: Iterable[str]) -> list[Decision]:
        return list(filter(None, map(self.get, paths)))

    def too_large(self) -> list[str]:
        """A message for each decision that is too large to parse."""
        paths = [path for path in self.paths if (content := self.files.content(path)) and content.data is None]
        return [f"{path} is not read: it is over the limit of {PARSE_LIMIT >> 20} MiB. Cut it down." for path in paths]

    def successor(self, decision: Decision) -> str | None:
        """The path of the decision that its own fields name as its successor."""
        return next(iter(self._resolve(decision, decision.text.superseded_by)), None)

    def successors(self, decision: Decision) -> list[str]:
        """The paths of the successors that it names, in its fields or beside its quotes."""
        links = [link for quote in decision.quotes if quote.is_superseded for link in quote.block.inline.links[-1:]]
        beside_quotes = [Reference(link=link.target) for link in links]
        return list(dict.fromkeys(self._resolve(decision, [*decision.text.superseded_by, *beside_quotes])))

    def _predecessors(self, decision: Decision) -> list[Decision]:
        """The decisions that its Supersedes fields lead to, also those that it supersedes in part."""
        references = [*decision.text.supersedes, *decision.text.partly_supersedes]
        return self._at(self._resolve(decision, references))

    def wholly_superseded_by(self, decision: Decision) -> list[Decision]:
        return self._at(self._resolve(decision, decision.text.supersedes))

    def superseders(self, decision: Decision) -> list[Decision]:
        """The decisions whose Supersedes fields lead to it, less those that are proposed or rejected."""
        name = parse_name(decision.path)
        numbers = name.numbers if name else [None]  # every way to name it has its number, so few are parsed
        paths = {path for number in numbers for path in self._superseding_by_number.get(number, ())}
        return [new for new in self._at(sorted(paths)) if new.can_supersede and decision in self.predecessors(new)]

    @functools.cached_property
    def _superseding_by_number(self) -> dict[int | None, list[str]]:
        """The paths whose text mentions Supersedes, by each number in that text. All of them stand under None."""
        paths: dict[int | None, list[str]] = {}
        for path, text in self._texts(self._possible_superseders):
            if mentions_supersedes(text):
                for number in {None, *map(int, re.findall(ID_NUMBER, percent_decoded(text)))}:
                    paths.setdefault(number, []).append(path)
        return paths

    def with_id(self, id: DecisionId, discussion: str | None) -> list[str]:
        """The paths that an id means in a discussion, or outside any. A bare number means an ADR if nothing else.

        In a discussion, ADR-0001 is its own ADR-0001 or 0001, or else that of the ADR folders.
        """
        own = self._numbered_below(f"{self.root}/{discussion}/").get(id.number, []) if discussion else []
        if id.is_adr:
            own = [path for path in own if not posixpath.basename(path).lower().startswith("d")]
        return own if own or id.series == "D" else self._adrs_by_number.get(id.number, [])

    @functools.cached_property
    def _adrs_by_number(self) -> dict[int, list[str]]:
        return _by_number(self.files.adr_paths)

    def adrs_titled(self, title: str) -> list[Decision]:
        """The ADRs with this title. Only those whose file is named after it are parsed."""
        with_same_slug = self._at(self._adrs_by_slug.get(slug(title), [])) if self._adrs_by_slug else []
        return [adr for adr in with_same_slug if normalized(adr.title_or_name) == normalized(title)]

    @functools.cached_property
    def _adrs_by_slug(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for name in numbered_names(self.files.adr_paths):
            paths.setdefault(slug(posixpath.splitext(name.rest)[0]), []).append(name.name)
        return paths

    def _find_numbered_below(self, start: str) -> dict[int, list[str]]:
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
        assert reference.id is not None
        if source.discussion is None:
            adr_folder = numbering_folder(source.path, self.config.adr_dirs)
            return self._numbered_below(f"{adr_folder}/").get(reference.id.number, [])
        paths = self.with_id(reference.id, source.discussion)
        return paths if len(paths) == 1 or not reference.id.is_adr else []

    def key_of(self, path: str) -> str | None:
        """The key of the discussion that an outline or a record belongs to."""
        if not path.startswith(f"{self.root}/"):
            return None
        owners = self.layout.possible_owners(path.removeprefix(f"{self.root}/"))
        return next((owner.key for owner in owners if owner.key in self._keys), None)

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
        return Decision(path, key, content, self)


def _by_number(paths: Iterable[str]) -> dict[int, list[str]]:
    by_number: dict[int, list[str]] = {}
    for name in numbered_names(paths):
        for number in name.numbers:
            by_number.setdefault(number, []).append(name.name)
    return by_number
