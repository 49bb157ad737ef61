"""A decision's id, such as ADR-0004 or D03: as people write it, in a file's name, and the next free one."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple

from discuss_guard.markdown.links import relative_link
from discuss_guard.names import DECISION_ID, ID_NUMBER, MARKUP_SUFFIXES

_DECISION_PREFIX = r"(?:(?i:d|decision|adr)|DEC|DR|决策)[-_\ ]?"
_NON_ASCII = r"[^\0-~]"
_NUMBERED_NAME = rf"""(?xs)
    (?!(?:19|20)\d\d\D | [A-Za-z]+[-_\ ](?:19|20)\d\d-\d\d-)  # a date is not a number
    (?P<prefix> {_DECISION_PREFIX} | [A-Z]{{1,4}}-?(?=\d\d) | )
    (?P<first>{ID_NUMBER})
    (?:-(?P=prefix)?(?P<last>{ID_NUMBER})(?=[-_\ .]))?
    (?P<rest> (?: (?:[-_\ :] | \.(?!\d) | {_NON_ASCII}) .* )? (?i:{"|".join(map(re.escape, MARKUP_SUFFIXES))}) )
"""
ID_BEFORE_TITLE = rf"""(?ix) ^ (?:
      \[? (?:{DECISION_ID} | (?:Decision|决策|D) [-\ \#]? \d+) (?:-D?\d+)? \]? (?:\s*[:：.—–-]\s*|\s+)
    | {ID_NUMBER} (?:\.\s+|\s*[:：]\s*|\s+[—–-]\s+)
    | 0\d+\s+
)"""
_LEADING_IDS = rf"[\W_]*(?:(?:{DECISION_ID}|(?=0\d){ID_NUMBER})[\W_]*(?:and\b\W*)?)+"
_ARCHIVE = r"(?i)_?(?:archive[ds]?|super[sc]eded|deprecated|obsolete|retired|rejected|old)"
_FIRST_UNLIKELY_NUMBER = 100
_MAX_RANGE = 10
_MAX_SLUG = 50
_EMOJI_SELECTOR = "\ufe0f"


class DecisionId(NamedTuple):
    """Every spelling of an id gives the same value. As text, it is ADR-0004 or D03."""

    series: Literal["ADR", "D", ""]
    """Empty for a bare number, which can mean either."""
    number: int

    def __str__(self) -> str:
        return f"ADR-{self.number:04}" if self.is_adr else f"{self.series}{self.number:02}"

    @property
    def is_adr(self) -> bool:
        return self.series == "ADR"

    @staticmethod
    def parse(text: str) -> "DecisionId | None":
        """The id that the whole text is, such as ADR-0004, adr_4, D03 or 3."""
        text = text.strip().upper()
        if not re.fullmatch(f"{DECISION_ID}|{ID_NUMBER}", text):
            return None
        number = int(re.sub(r"\D", "", text))
        if text.isdigit():
            return DecisionId("", number)
        return DecisionId("D" if text.startswith("D") else "ADR", number)

    @staticmethod
    def leading(text: str) -> "list[DecisionId]":
        """The ids at the start, as in "ADR-1 and 0002". There are none in "D01 of the login discussion"."""
        ids = re.match(_LEADING_IDS, text)
        if ids is None or re.match(r"(?:in|of|from)\b", text[ids.end() :]):
            return []
        return list(filter(None, map(DecisionId.parse, re.findall(f"{DECISION_ID}|{ID_NUMBER}", ids[0]))))

    @staticmethod
    def of(path: str, in_discussion: bool) -> "DecisionId | None":
        """The id that a decision's file name gives it. For a range, the first."""
        name = parse_name(path)
        if name is None or (name.prefix and not name.has_decision_prefix):
            return None
        return DecisionId("D" if in_discussion and not name.has_adr_prefix else "ADR", name.numbers.start)

    def find(self, text: str) -> str | None:
        """The first mention of this id, as the text spells it. A path such as docs/adr/0004-a.md is one too."""
        mentions = re.findall(f"(?<![A-Za-z0-9])(?:{DECISION_ID}|adr/{ID_NUMBER})", text)
        return next((mention for mention in mentions if DecisionId.parse(mention.replace("/", "-")) == self), None)


class NumberedName(NamedTuple):
    """The parts of a name such as decisions/D01-use-redis.md."""

    name: str
    folder: str
    """Empty, or ending in a slash."""
    prefix: str
    numbers: range
    digits: int
    rest: str
    """What follows the number, such as "-use-redis.md"."""

    @property
    def has_decision_prefix(self) -> bool:
        """True for D, DEC- and ADR-, but not for SHA- or for none."""
        return re.fullmatch(_DECISION_PREFIX, self.prefix) is not None

    @property
    def has_adr_prefix(self) -> bool:
        return self.prefix.lower().startswith("adr")

    @property
    def written_number(self) -> str:
        """The first number, with its leading zeros."""
        return f"{self.numbers.start:0{self.digits}}"

    @property
    def has_title(self) -> bool:
        return self.rest.lower() not in MARKUP_SUFFIXES

    def with_number(self, number: int) -> str:
        start = f"{self.folder}{self.prefix}{number:0{self.digits}}"
        parsed = parse_name(start + self.rest)
        if parsed and len(parsed.numbers) > 1:
            return f"{start}-{self.rest}"  # D02--10-second-ttl.md, which does not read as a range
        return start + self.rest


_DEFAULT_STYLE = NumberedName("decisions/D01-title.md", "decisions/", "D", range(1, 2), 2, "-title.md")


def parse_name(name: str) -> NumberedName | None:
    """None if the file's name has no number."""
    base = name.rpartition("/")[2]
    match = re.fullmatch(_NUMBERED_NAME, base)
    if match is None:
        return None
    first = int(match["first"])
    if match["last"] and _is_range(match["first"], match["last"]):
        last, rest = int(match["last"]), match["rest"]
    else:
        last, rest = first, base[match.end("first") :]
    folder = name.removesuffix(base)
    return NumberedName(name, folder, match["prefix"], range(first, last + 1), len(match["first"]), rest)


def numbered_names(names: Iterable[str]) -> list[NumberedName]:
    """The names that have a decision's number, sorted."""
    parsed = list(filter(None, map(parse_name, sorted(names))))
    taken = {(name.prefix, number) for name in parsed for number in name.numbers}
    return [name for name in parsed if not _is_technical_term(name, taken)]


def _is_technical_term(name: NumberedName, taken: set[tuple[str, int]]) -> bool:
    """True for SHA-256-ids.md and 404-page.md, whose high numbers continue no series."""
    first = name.numbers.start
    has_leading_zero = name.digits > len(str(first))
    if name.has_decision_prefix or has_leading_zero or first < _FIRST_UNLIKELY_NUMBER:
        return False
    return all((name.prefix, number) not in taken for number in range(first - _MAX_RANGE, first))


def numbering_folder(adr: str, adr_dirs: Collection[str]) -> str:
    """The folder among whose ADRs this one's number is unique: its own, or the one above an archive."""
    folder = posixpath.dirname(adr)
    above, name = posixpath.split(folder)
    return above if folder not in adr_dirs and re.fullmatch(_ARCHIVE, name) else folder


def next_number(taken: Iterable[NumberedName]) -> int:
    return max((name.numbers.stop for name in taken), default=1)


def next_name(names: Iterable[str], title: str, is_decision: Callable[[str], bool], retired: Iterable[str] = ()) -> str:
    """The name for a new decision, in the style of the highest-numbered one among `names`.

    Its number is also above those of the `retired` names.
    """
    decisions = set(filter(is_decision, names))
    with_retired = numbered_names({*decisions, *filter(is_decision, retired)})
    number = next_number(with_retired)
    current = [name for name in with_retired if name.name in decisions and name.folder.count("/") <= 1]  # no archive
    highest = max(current, key=lambda name: name.numbers.stop, default=_DEFAULT_STYLE)
    name = name_in_style(highest, number, title)
    return name if is_decision(name) else name_in_style(_DEFAULT_STYLE, number, title)


def slug(title: str, joiner: str = "-") -> str:
    """The title's words, fit for a file name."""
    characters = unicodedata.normalize("NFC", title.lower())
    words = "".join(char if _is_part_of_word(char) else " " for char in characters).split()
    joined = joiner.join(word for word in words if any(map(str.isalnum, word)))
    if len(joined) <= _MAX_SLUG:
        return joined
    whole_words = joined[: _MAX_SLUG + 1].rpartition(joiner)[0]
    return whole_words or joined[:_MAX_SLUG]


def _is_part_of_word(char: str) -> bool:
    """True also for accents and vowel marks, which `isalnum` leaves out."""
    is_mark = unicodedata.category(char) in ("Mn", "Mc") and char != _EMOJI_SELECTOR
    return char.isalnum() or is_mark


def name_in_style(style: NumberedName, number: int, title: str) -> str:
    joiner = "_" if style.rest.startswith("_") else "-"
    words = slug(title, joiner) or "decision"
    return style._replace(rest=f"{joiner}{words}.md").with_number(number)


def _is_range(first: str, last: str) -> bool:
    """True for D04-07-sharing.md, but not for D04-2-phase-commit.md or D04-30-day-retention.md."""
    return len(last) == len(first) and 0 < int(last) - int(first) < _MAX_RANGE


def link_to_record(source: str, record: str, title: str | None = None) -> str:
    """A Markdown link for the file `source`. Without a `title`, its label adds no term to an item."""
    name = parse_name(record)
    if title:
        label = title
    elif name and name.prefix in ("D", "d"):
        label = f"D{name.written_number}"
    elif name and (name.has_adr_prefix or (not name.prefix and name.digits > 2)):
        label = f"ADR-{name.written_number}"
    else:
        label = "decision"
    return f"[{label}]({relative_link(source, record)})"
