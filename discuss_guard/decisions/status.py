"""What a decision's status says, and how a field names another decision."""

import enum
import re
from typing import NamedTuple

from discuss_guard.markdown.inline import Inline
from discuss_guard.text.terms import STOP_WORDS


class Status(enum.StrEnum):
    CONFIRMED = "confirmed"
    PROPOSED = "proposed"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    PARTLY_SUPERSEDED = "partly-superseded"
    OTHER = "other"


CHINESE_CHARACTER = r"[\u4e00-\u9fff]"

_SUPERSEDED = (
    r"(?<!not )(?<!be )super[sc]eded|被.*(?:取代|替代)|^(?:(?:partially |partly )?replaced|已?(?:部分)?(?:取代|替代))"
)
_PARTLY = r"partial|partly|in[ _-]part\b|部分"
_FIRST_WORDS = {
    Status.CONFIRMED: (
        "confirmed|accepted|approved|decided|adopted|agreed|final|active|implemented|已?(?:确认|接受|批准|采纳|决定|通过)"
    ),
    Status.PROPOSED: "proposed|pending|draft|open|(?:in|under) (?:review|discussion)|提议|草案|草稿|待",
    Status.REJECTED: "rejected|declined|已?拒绝|已?否决",
}
_WORDS_OF_TIME = {"later", "now", "since", "subsequently", "已", "后", "现已"}

_ID = r"(?i:ADR[- ]?|D)(\d{1,4})(?!\d)"
_NUMBER = rf"(?:{_ID}|(0\d{{1,3}})(?!\d))"
_LEADING_NUMBERS = rf"[\W_]*(?:{_NUMBER}[\W_]*(?:and\b\W*)?)+"
_ELSEWHERE = r"(?:in|of|from)\b"


class Reference(NamedTuple):
    """How a field names another decision. One of the first three is set."""

    link: str | None = None
    wiki_page: str | None = None
    number: int | None = None
    is_adr: bool = False
    """True if the number was written with ADR before it."""


def status_of(value: Inline) -> Status | None:
    words = re.sub(r":[a-z_]+:|\(was .*", " ", value.text.casefold())
    words = re.sub(r"^[\W_]+", "", words)
    if not words:
        return None
    status = next((status for status, first in _FIRST_WORDS.items() if re.match(first, words)), Status.OTHER)
    verb = re.search(_SUPERSEDED, words)
    if verb is None:
        return status
    if says_partly(value.masked.partition("(was ")[0]):
        return Status.PARTLY_SUPERSEDED
    if status is Status.CONFIRMED and _has_subject(words[: verb.start()]):
        # A part is superseded, as in "the retry part superseded by ADR 2", or else another decision is.
        return Status.PARTLY_SUPERSEDED if successors_in(value) else status
    return Status.SUPERSEDED


def says_partly(text: str) -> bool:
    return re.search(_PARTLY, text.casefold()) is not None


def _has_subject(before_verb: str) -> bool:
    """False for "accepted, but later ", where the decision itself is what was superseded."""
    clauses = re.split(r"[(（,，;；.。→—]| - ", before_verb)
    words = re.findall(r"[^\W\d_]+", clauses[-1])
    if len(clauses) == 1:
        words = words[1:]  # the first is the status itself
    return not STOP_WORDS.union(_WORDS_OF_TIME).issuperset(words)


def successors_in(status: Inline) -> list[Reference]:
    verb = re.search(r"(?i)(?:super[sc]eded|replaced)(?: in part)?(?:\W+by\b)?|被", status.masked)
    return references(status[verb.end() :] if verb else status)


def predecessors_in(status: Inline) -> list[Reference]:
    """As in "Accepted, supersedes D01"."""
    verb = re.search(r"(?i)(?<!not )super[sc]edes", status.masked)
    return references(status[verb.end() :]) if verb else []


def references(value: Inline) -> list[Reference]:
    """The links in a field's value, or else the ids that it starts with."""
    text = value.text
    if re.match(r"(?i)[\W_]*(?:none|no|not|nothing|n/a|无)(?![a-z])", text):
        return []
    found = [Reference(link=link.target) for link in value.links]
    found += [Reference(wiki_page=name) for name in value.wiki_links]
    if found:
        return found
    numbers = re.match(_LEADING_NUMBERS, text)
    if numbers is None or re.match(_ELSEWHERE, text[numbers.end() :]):  # "D01 of the login discussion"
        return []
    ids = re.findall(r"(?i)(adr[- ]?)?(\d+)", numbers[0])
    return [Reference(number=int(number), is_adr=bool(adr)) for adr, number in ids]


def superseded_like(old_status: str, link: str, is_partly: bool) -> str:
    """The status that names a successor, in the old one's language and letter case."""
    if re.match(rf"[\W_]*{CHINESE_CHARACTER}", old_status):
        return f"部分已被 {link} 取代" if is_partly else f"已被 {link} 取代"
    verb = "Partly superseded" if is_partly else "Superseded"
    if old_status.isupper():
        verb = verb.upper()
    return f"{verb.lower() if old_status.islower() else verb} by {link}"
