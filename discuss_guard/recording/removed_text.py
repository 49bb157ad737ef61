"""Keeps in the new decision what its edit takes out of the outline."""

import re
from collections.abc import Sequence

from discuss_guard.decisions.edits import as_code_block
from discuss_guard.markdown.links import possible_paths
from discuss_guard.outline.edits import obsolete_links, sources_of
from discuss_guard.outline.items import statement_of
from discuss_guard.recording.draft import REPLACED_HEADING
from discuss_guard.recording.outline_edit import OutlineEdit

_LINKS_HEADING = "Replaced link"
_BULLET = r"^(?:[-*+]|\d+[.)]) +"
_PLAIN_LINK = r"(?<!!)\[([\w -]*)\]\(([^()\s#]+)\)"


def removed_sections(edit: OutlineEdit, superseded: Sequence[str]) -> str:
    """The sections that hold the removed item and links. Empty if other records have all of that text."""
    document = edit.discussion.document
    items = sources_of(document, edit.replaced) if edit.replaced else []
    links = obsolete_links(document, edit.items, edit.is_obsolete)
    sections = {
        REPLACED_HEADING: [source for source in items if not _is_quoted(source, edit, superseded)],
        _LINKS_HEADING: [source for source in links if "[" in _without_superseded_links(source, edit, superseded)],
    }
    return "\n\n".join(f"## {name}\n\n{as_code_block(sources)}" for name, sources in sections.items() if sources)


def _is_quoted(source: str, edit: OutlineEdit, superseded: Sequence[str]) -> bool:
    """True if a quote has the item to the letter."""
    assert edit.replaced is not None
    words = _without_superseded_links(re.sub(_BULLET, "", source), edit, superseded)
    for pair in edit.discussion.ledger.pairs_of(edit.replaced):
        record = edit.discussion.context.decisions.get(pair.record)
        if record and "[[" not in words:
            quote = record.document.text[slice(*pair.quote.block.span)]
            if re.sub(_BULLET, "", quote) == statement_of(words):
                return True
    return False


def _without_superseded_links(source: str, edit: OutlineEdit, superseded: Sequence[str]) -> str:
    """Reduces each link to a superseded decision to its label, since the new decision has that link too."""

    def label_or_link(link: re.Match[str]) -> str:
        paths = possible_paths(edit.discussion.outline_path, link[2])
        return link[0] if set(paths).isdisjoint(superseded) else link[1]

    return re.sub(_PLAIN_LINK, label_or_link, source)
