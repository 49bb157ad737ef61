"""What a decision's status says, and how a field names another decision."""

import enum
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discuss_guard.decisions.ids import DecisionId
from discuss_guard.markdown.inline import Inline
from discuss_guard.text.terms import STOP_WORDS
from discuss_guard.text.wording import shorten


class Status(enum.StrEnum):
    """In the order of a decision's life."""

    OTHER = "other"
    """A word that we do not know."""
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    PARTLY_SUPERSEDED = "partly-superseded"
    REJECTED = "rejected"
    RETIRED = "retired"
    SUPERSEDED = "superseded"


WHOLLY_IN_FORCE = (Status.CONFIRMED, Status.OTHER, None)
"""None is a decision with no status."""
IN_FORCE = (*WHOLLY_IN_FORCE, Status.PARTLY_SUPERSEDED)
ENDED = (Status.REJECTED, Status.RETIRED, Status.SUPERSEDED)

_SPELLINGS = {
    Status.PROPOSED: (
        "proposed, proposal, draft, drafting, rfc, pending, open, review, under discussion, in discussion, wip, "
        "in progress, deferred, postponed, on hold, parked, research, informational, awaiting, to be, not, "
        "undecided, unconfirmed, 提议, 草案, 草稿, 待, 搁置, 暂缓"
    ),
    Status.CONFIRMED: (
        "accepted, confirmed, approved, active, done, decided, adopted, agreed, final, finalized, finalised, "
        "implemented, complete, completed, amended, 确认, 接受, 批准, 采纳, 决定, 通过"
    ),
    Status.REJECTED: (
        "rejected, declined, dropped, discarded, abandoned, withdrawn, cancelled, canceled, not accepted, "
        "not adopted, not approved, 拒绝, 否决, 放弃, 撤回, 未通过, 不通过"
    ),
    Status.RETIRED: (
        "deprecated, obsolete, obsoleted, reverted, revoked, retired, archived, historical, inactive, no longer, "
        "no longer applies, 废, 废弃, 废止, 作废, 弃用, 撤销, 过时"
    ),
    Status.SUPERSEDED: "superseded, superceded, replaced, 取代, 替代",
}
_STATUS_BY_SPELLING = {word: status for status, words in _SPELLINGS.items() for word in words.split(", ")}

_USUAL_WORDS = {
    Status.PROPOSED: ("Proposed", "提议"),
    Status.CONFIRMED: ("Accepted", "已接受"),
    Status.REJECTED: ("Rejected", "已拒绝"),
    Status.RETIRED: ("Deprecated", "已废弃"),
}

CHINESE_CHARACTER = r"[\u4e00-\u9fff]"

_MAX_WORD = 20
_SPELLING = rf"(?<![a-z])({'|'.join(sorted(_STATUS_BY_SPELLING, key=len, reverse=True))})(?![a-z])"
_WORDS_OF_TIME = {"later", "now", "since", "subsequently", "已", "后", "现已"}
_PARTLY = r"partial|partly|in[ _-]part\b|部分"
_DATE = r"\d{4}-\d\d(?:-\d\d)?"
_END_OF_CLAUSE = r"[(（,，;；.。→—–]| - "
# A spelling that is a clause of its own, as in "now deprecated in favour of ADR 2" but not in "deprecated API stays".
_STATE = (
    rf"[\W\d]*(?:(?:and|but|then|partly|partially|{'|'.join(_WORDS_OF_TIME)}) ?)*{_SPELLING}"
    rf"(?= ?(?:$|\)|）|{_END_OF_CLAUSE}|(?:on |in |as of |since |: )?\d{{4}}|by |in favou?r ))"
)
_NEXT_IN_HISTORY = rf"(?:→|⇒|>|[,;] (?:and |but )?(?:then|later)|and then)[\W\d已]*(?={_SPELLING})"
_IS_SUPERSEDED = r"(?<!not )(?<!be )super[sc]eded|被.*(?:取代|替代)"


class Reference(NamedTuple):
    """How a field names another decision. One of the three is set."""

    link: str | None = None
    wiki_page: str | None = None
    id: DecisionId | None = None


def status_of(value: Inline) -> Status | None:
    """A history means its last state. That is the one after the last arrow, or a later one that a remark adds."""
    if plain := _STATUS_BY_SPELLING.get(value.text.casefold()):  # as most are, which spares compiling the long patterns
        return plain
    words = _words(value)
    start = max((step.end() for step in re.finditer(_NEXT_IN_HISTORY, words)), default=0)
    words = words[start:]
    if not words:
        return None
    first = re.search(_SPELLING, re.split(_END_OF_CLAUSE, words)[0])
    remarks = re.findall(rf"(?:{_END_OF_CLAUSE}|{_DATE}| (?=and |but )){_STATE}", words)
    states = [_STATUS_BY_SPELLING[first[0]] if first else Status.OTHER]
    # A remark's "replaced" is most often about something else. `_IS_SUPERSEDED` finds those that are not.
    states += [_STATUS_BY_SPELLING[word] for word in remarks if _STATUS_BY_SPELLING[word] is not Status.SUPERSEDED]
    status = max(states, key=list(Status).index)

    is_partly = says_partly(value.masked.partition("(was ")[0])
    verb = re.search(_IS_SUPERSEDED, words)
    if verb is None and status is not Status.SUPERSEDED:
        is_partly_ended = status in ENDED and re.search(rf"(?:{_PARTLY})\w* ?{_SPELLING}", words)
        return Status.OTHER if is_partly_ended else status
    if is_partly:
        return Status.PARTLY_SUPERSEDED
    if verb and status is Status.CONFIRMED and _has_subject(words[: verb.start()]):
        # A part is superseded, as in "the retry part superseded by ADR 2", or else another decision is.
        return Status.PARTLY_SUPERSEDED if successors_in(value) else status
    return Status.SUPERSEDED


def is_state(text: Inline) -> bool:
    """True for "Deprecated 2024-01-01", but not for prose such as "Open connections are kept"."""
    return re.match(_STATE, _words(text)) is not None


def last_state(values: Sequence[Inline]) -> Inline:
    """The one with the latest date. If one has no date, the one that comes latest in a decision's life."""
    dates = {value: date[0] for value in values if (date := re.search(_DATE, value.text))}
    stages = {value: list(Status).index(status_of(value) or Status.OTHER) for value in values}
    return max(values, key=lambda value: (dates[value] if len(dates) == len(values) else "", stages[value]))


def status_word(status: Status | None, text: str | None) -> str | None:
    """The status for people: the record's own word for it, such as Deprecated, without its dates and remarks."""
    if status is None or status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED):
        return status and status.replace("-", " ").capitalize()
    word = re.sub(r"^\W+", "", text or "")
    if not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2}", word):
        found = re.finditer(f"(?i)(?:in |under )?已?{_SPELLING}", word)
        word = next((each[0] for each in found if _STATUS_BY_SPELLING.get(each[1].casefold()) is status), word)
    return shorten(word[:1].upper() + word[1:], _MAX_WORD)


def says_partly(text: str) -> bool:
    return re.search(_PARTLY, text.casefold()) is not None


def _words(value: Inline) -> str:
    """In lower case, without emoji codes and without the earlier status that `decide` keeps."""
    words = re.sub(r":[a-z_]+:|\(was .*", " ", value.text.casefold())
    words = re.sub(r"_|(?<=[a-z])-(?=[a-z])", " ", words)
    return re.sub(r"^\W+", "", words).rstrip()


def _has_subject(before_verb: str) -> bool:
    """True for "accepted, the retry part ". False for "accepted, but later ", which is about the decision itself."""
    clauses = re.split(_END_OF_CLAUSE, before_verb)
    words = re.findall(r"[^\W\d_]+", clauses[-1])
    if len(clauses) == 1:
        words = words[1:]  # the first is the status itself
    return not STOP_WORDS.union(_WORDS_OF_TIME).issuperset(words)


def successors_in(status: Inline) -> list[Reference]:
    verb = re.search(r"(?i)(?:super[sc]eded|replaced)(?: in part)?(?:\W+by\b)?|被", status.masked)
    return references(status[verb.end() :] if verb else status)


def supersedes_clause(status: Inline) -> tuple[str, Inline] | None:
    """The label and the value in a status such as "Accepted, partly supersedes D01"."""
    verb = re.search(r"(?i)(?:part\w+ )?(?<!not )super[sc]edes", status.masked)
    return (verb[0], status[verb.end() :]) if verb else None


def references(value: Inline) -> list[Reference]:
    """The links in a field's value, or else the ids that it starts with."""
    text = value.text
    if re.match(r"(?i)[\W_]*(?:none|no|not|nothing|n/a|无)(?![a-z])", text):
        return []
    found = [Reference(link=link.target) for link in value.links]
    found += [Reference(wiki_page=name) for name in value.wiki_links]
    if found:
        return found
    only_id = DecisionId.parse(text)
    return [Reference(id=id) for id in ([only_id] if only_id else DecisionId.leading(text))]


def status_like(old_status: str, status: Status, used: Iterable[str]) -> str:
    """The word for a status, in the old one's language and letter case. `used` are the log's own statuses."""
    english, chinese = _USUAL_WORDS[status]
    is_chinese = re.match(rf"[\W_]*{CHINESE_CHARACTER}", old_status) is not None
    first_words = (word for text in used for word in re.findall(r"[^\W\d_]+", text)[:1])
    # "Draft" or "On hold" would say something else than "Proposed".
    words = (word for word in first_words if status is not Status.PROPOSED and word.isascii() != is_chinese)
    own = (word for word in words if _STATUS_BY_SPELLING.get(word.casefold().removeprefix("已")) is status)
    word = next(own, chinese if is_chinese else english)
    return in_case_of(next(iter(re.findall("[A-Za-z]+", old_status)), word), word.capitalize())


def superseded_like(old_status: str, link: str, is_partly: bool) -> str:
    """The status that names a successor, in the old one's language and letter case."""
    if re.match(rf"[\W_]*{CHINESE_CHARACTER}", old_status):
        return f"部分已被 {link} 取代" if is_partly else f"已被 {link} 取代"
    return f"{in_case_of(old_status, 'Partly superseded' if is_partly else 'Superseded')} by {link}"


def in_case_of(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new.lower() if old.islower() else new
