"""What adrkit's linter asks of front matter: a status of one word, other ADRs by their ids, and a decider."""

import json

from discuss_guard.decisions.ids import parse_name
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.key_edits import set_key

TITLE_LENGTHS = range(3, 121)

_OWN_KEYS = {"schemaVersion", "affects", "supersededBy", "relatesTo", "blastRadius"}


def is_adrkit_record(document: Document) -> bool:
    keys = document.front_matter_keys.keys()
    return keys >= {"id", "status"} and not keys.isdisjoint(_OWN_KEYS)


def number_in_log(link: str) -> int | None:
    """The number of the ADR that a Markdown link leads to, if that is in the same folder."""
    names = [parse_name(each.target) for each in parse_line(link).links]
    return next((name.numbers.start for name in names if name and not name.folder), None)


def with_successor_keys(document: Document, link: str) -> str:
    """`supersededBy` can only name an ADR of the log. With any other successor, the status is `deprecated`."""
    number = number_in_log(link)
    if number is None:
        return document.edited([set_key(document, "status", "deprecated", "id")])
    status = set_key(document, "status", "superseded", "id")
    return document.edited([status, set_key(document, "supersededBy", f'"{number:04}"', "status")])


def lacks_decider(document: Document) -> bool:
    """An accepted ADR needs one, unless it was imported."""
    if not is_adrkit_record(document) or "importedFrom:" in document.front_matter_text:
        return False
    status, deciders = document.front_matter("status"), document.front_matter("deciders")
    return bool(status and status.data == "accepted") and not (deciders and deciders.data)


def with_deciders_key(document: Document, email: str) -> str:
    return document.edited([set_key(document, "deciders", json.dumps([email], ensure_ascii=False), "status")])
