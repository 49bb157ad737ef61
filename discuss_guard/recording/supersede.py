"""Works out how much of each old decision a new one supersedes, and marks that."""

import datetime
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import with_dated_line, with_superseded_status
from discuss_guard.decisions.ids import link_to_record, parse_name
from discuss_guard.decisions.quotes import read_quotes, successor_notes
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.outline_search import outline_search
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.markdown.document import Document, escape_text
from discuss_guard.markdown.links import relative_link
from discuss_guard.outline.items import Item, shares_half
from discuss_guard.project import Project
from discuss_guard.recording.draft import Draft
from discuss_guard.recording.start import parsable_discussion
from discuss_guard.sources.worktree.file_changes import FileChanges


class Supersession(NamedTuple):
    record: str
    ended: Sequence[Item] = ()
    """The quotes that are superseded, or for a record that has none, the items."""
    staying: Sequence[Item] = ()
    """What stays in force. If anything does, the record is only partly superseded."""
    is_declared_partly: bool = False
    """True if the successor says that it supersedes a part, which we cannot name."""

    @property
    def is_partly(self) -> bool:
        return bool(self.staying) or self.is_declared_partly


def supersession(
    record: str, decided: Collection[Item], discussions: Sequence[Discussion], is_exact: bool
) -> Supersession:
    """`decided` are the items that get a new decision. `discussions` are the ones whose items may rest on the record.

    The quotes that end are the first of these groups that is not empty:
    1. those of the decided items (with `is_exact`, as for --replaces, only these),
    2. those that no outline has any more,
    3. those whose item changed,
    4. all.
    """
    ledger = discussions[0].ledger
    quotes = [quote for quote in ledger.quotes_of(record) if not quote.is_superseded]
    resting = [entry.item for each in discussions for entry in each.ledger.entries if entry.record == record]
    if not quotes:
        ended = [item for item in resting if item in decided]
        return Supersession(record, ended, [item for item in resting if item not in decided] if ended else [])

    pairs = [pair for each in discussions for pair in each.ledger.quote_pairs if pair.record == record]
    names = _names_of_decided_quotes(pairs, decided)
    if not names and not is_exact:
        paired = {pair.quote.name for pair in pairs}
        search = outline_search(discussions[0].context)
        unpaired = [quote for quote in quotes if quote.name not in paired]
        names = {quote.name for quote in unpaired if not search.is_anywhere(quote, record, discussions[0])}
        names = names or {pair.quote.name for pair in pairs if pair.is_changed}
        if not names:
            return Supersession(record, quotes)
    ending = [quote for quote in quotes if quote.name in names]
    quoted = {pair.item for pair in pairs}
    only_linked = [item for item in resting if item not in quoted and item not in decided]
    return Supersession(record, ending, [*(quote for quote in quotes if quote.name not in names), *only_linked])


def _names_of_decided_quotes(pairs: Sequence[QuotePair], decided: Collection[Item]) -> set[str]:
    """An item that only refers to another item's quote does not end that quote."""
    item_names = {pair.item.name for pair in pairs}
    names = set()
    for item, _, quote in pairs:
        only_refers = quote.name in item_names and quote.name != item.name and not shares_half(item, quote)
        if item in decided and not only_refers:
            names.add(quote.name)
    return names


def supersessions_of(project: Project, draft: Draft) -> list[Supersession]:
    """How much of each old decision the draft supersedes. Refuses one that is superseded already."""
    edit = draft.edit
    own = [edit.discussion] if edit else []
    decided = [*edit.items, *filter(None, [edit.replaced])] if edit else []
    found = []
    for record in draft.superseded:
        decision = project.decisions.get(record)
        if decision is None or _is_superseded_by_another(decision, draft.quoting_record):
            raise GuardError(f"{record} is superseded already. Name its successor.")
        discussions = [*own, *(each for each in discussions_using(project, record) if each.key != draft.request.key)]
        if discussions:
            found.append(supersession(record, decided, discussions, is_exact=record not in draft.request.superseded))
        else:
            found.append(Supersession(record, read_quotes(decision.document)))
    return [each for each in found if each.ended or not each.staying]


def mark_predecessors(changes: FileChanges, project: Project, accepted: Decision) -> list[Supersession]:
    """Marks the decisions that an accepted one supersedes, unless they are marked already."""
    decisions = project.decisions
    own = discussions_using(project, accepted.path)
    decided = [item for each in own for item in each.outline.items if accepted.path in each.ledger.records_of(item)]
    found = []
    for old in decisions.predecessors(accepted):
        is_marked = accepted.path in decisions.successors(old)
        if is_marked or (accepted.is_in_force and old.text.status is Status.SUPERSEDED):
            continue
        if _is_superseded_by_another(old, accepted):
            raise GuardError(f"{old.path} is superseded already. In {accepted.path}, name its successor instead.")
        discussions = discussions_using(project, old.path)
        if old not in decisions.wholly_superseded_by(accepted):
            found.append(Supersession(old.path, is_declared_partly=True))
        elif discussions:
            found.append(supersession(old.path, decided, discussions, is_exact=False))
        else:
            found.append(Supersession(old.path, old.quotes))
    for each in found:
        mark_superseded(changes, each, accepted.path, link_between(each.record, accepted.path, accepted.document))
    return found


def discussions_using(project: Project, record: str) -> list[Discussion]:
    return [parsable_discussion(project, key) for key in project.files.keys if _uses_record(project, key, record)]


def _is_superseded_by_another(decision: Decision, successor: Decision | None) -> bool:
    """A command that was killed may have written the `successor`, and not yet marked the decision."""
    is_left_unmarked = decision.text.status != Status.SUPERSEDED and successor in decision.catalog.superseders(decision)
    return decision.status == Status.SUPERSEDED and not is_left_unmarked


def _uses_record(project: Project, key: str, record: str) -> bool:
    """True if the discussion holds the record, or links to it as an ADR."""
    if record in project.files.adr_paths:
        return record in project.files.read(key).outline.linked_adrs
    return record.startswith(f"{project.workspace.root}/{key}/")


def mark_superseded(changes: FileChanges, supersession: Supersession, successor: str, link: str) -> None:
    """Sets the old decision's status, and refuses if the edited text does not read back with that status."""
    record, ended, staying, _ = supersession
    is_partly = supersession.is_partly

    def with_notes(document: Document) -> str:
        """Says which of its items the successor is for."""
        quotes = read_quotes(document)
        names = {item.name for item in ended}
        if quotes:
            is_split = bool(staying) or any(quote.is_superseded for quote in quotes)
            ending = [quote for quote in quotes if is_split and quote.name in names and not quote.is_superseded]
            return document.edited(successor_notes(ending, link))
        if not staying:
            return document.text
        texts = ", ".join(f'"{escape_text(item.statement)}"' for item in ended)
        return with_dated_line(document, str(datetime.date.today()), f"On the point {texts}, {link} now holds.")

    noted = changes.edit(record, with_notes)
    marked = changes.edit(record, lambda document: with_superseded_status(document, link, is_partly=is_partly))
    has_status = read_decision(marked).status == (Status.PARTLY_SUPERSEDED if is_partly else Status.SUPERSEDED)
    has_link = f"({relative_link(record, successor)})" in marked.text
    breaks_front_matter = _has_valid_front_matter(noted) and not _has_valid_front_matter(marked)
    if not has_status or not has_link or breaks_front_matter:
        raise GuardError(f"{record} is laid out in a way that we cannot edit safely. Set its status by hand.")


def _has_valid_front_matter(document: Document) -> bool:
    """True if the text starts with YAML that other tools can read."""
    block = re.match(r"(?s)---\s*?\n(.*?\n)---", document.text)
    if block is None:
        return False
    import yaml  # most decisions have no front matter

    try:
        yaml.compose(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return False
    return True


def link_between(source: str, target: str, document: Document) -> str:
    """A Markdown link from one decision to another, whose text is `document`.

    The label follows the target: "2. Use Redis" for adr-tools, the file's name for log4brains, and otherwise its id.
    """
    title = document.headings[0].text if document.headings else ""
    name = parse_name(target)
    number, _, words = title.partition(". ")
    if name and number == str(name.numbers.start) and not re.search(r"[()\[\]\"']", words):
        return link_to_record(source, target, f"{number}. {escape_text(words)}")
    stem = target.rpartition("/")[2].removesuffix(".md")
    return link_to_record(source, target, stem if re.fullmatch(r"\d{8}-[a-z0-9-]+", stem) else None)
