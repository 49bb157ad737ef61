"""Tells from a heading's words whether the points under it are confirmed, open or rejected."""

import enum
import functools
import re
from collections.abc import Sequence

from discuss_guard.text.terms import normalized

_MAX_LENGTH = 300
# Anything in brackets, or an emoji's :short_code:.
_DECORATION = r"[(\[【{][^)\]】}]*[)\]】}]|:[a-z_]+:"
_CHINESE_NUMBER = r"[一二三四五六七八九十]+、"
_ROMAN_NUMBER = r"[ivx]+"
_PART_OF_DISCUSSION = r"\b(?:round|r\d+|meeting|summary|outline|discussion)\b|\d{4}-\d\d-\d\d|[轮輪]|总结|大纲"

_PHRASES_FOR_OPEN = r"""(?x)
      \b (?: under\ (?:discussion|review|consideration) | to\ (?:discuss|decide|confirm) | tbd | haven['’]t ) \b
    | ^\W* (?: to-?\ ?do | alternatives\ considered | considered\ alternatives ) \W*$"""
_CONFIRMED = {"confirmed", "decided", "agreed", "settled"}
# These open a section only as its whole name, so "Accepted file formats" does not.
_CONCLUDED = {
    *("accepted", "adopted", "agreements", "approved", "concluded", "conclusion", "conclusions", "consensus"),
    *("finalised", "finalized", "ratified", "resolutions", "resolved"),
}
_DECISIONS = {"decisions", "decision"}
_FILLER = {
    *("all", "already", "and", "far", "final", "item", "items", "key", "list", "log", "made", "point", "points"),
    *("r", "reached", "round", "rounds", "so", "summary", "taken", "the", "this", "we", "what", "have"),
}
_PLAINLY_UNSETTLED = {
    *("deferred", "open", "parked", "pending", "postponed", "proposed", "rejected", "unconfirmed", "undecided"),
    *("unresolved", "unsettled"),
}
_NEGATING = _PLAINLY_UNSETTLED | {
    *("abandoned", "archive", "archived", "dropped", "history", "outstanding", "remaining", "superseded", "withdrawn"),
    *("awaiting", "be", "candidate", "draft", "future", "make", "need", "needed", "needing", "needs"),
    *("next", "no", "not", "nothing", "partially", "possible", "required", "tentative", "upcoming", "yet"),
}
# Decisions under such a heading are only referred to.
_REFERRING = {"documents", "earlier", "files", "previous", "prior", "reference", "references", "related"}
_BESIDE_UNSETTLED = {"alternatives", "approaches", "ideas", "issues", "options", "questions", "steps", "still", "to"}

_CHINESE_CONFIRMED = r"""(?x)
      已[经經]?(确认|確認|确定|確定|决定|決定|决策|达成|敲定)
    | ^已定(事项)?$ | ^(确认|確認)的 | ^(确认|確認)(事项|事項|项)$"""
_CHINESE_DECISIONS = r"""(?x)
    ^(最终|最終|关键|核心|主要|设计|技术)? (决策|決策|决定|決定|决议) (记录|汇总|列表|清单|总结|事项|事項)?$"""
_CHINESE_CONCLUDED = r"""(?x)
      ^(最终|最終|关键|核心|主要|讨论|討論|本轮|[达達]成的?)? (结论|結論|共识|共識|定论) (汇总|列表|总结)?$
    | ^已[经經]? (解决|解決|批准|通过|通過|采纳|採納|接受|同意) 的? (问题|問題|事项|事項|方案|项)?$"""
_CHINESE_UNSETTLED = r"""(?x)
      ^(待|尚?未|需要?)(确认|確認|决|決|定|讨论|解决|批准|通过|采纳) | ^已?(否决|拒绝|归档|废弃|搁置)
    | ^((开放|遗留)问题|待办(事项)?|讨论中|下一步)$"""

_REJECTED = {"abandoned", "declined", "discarded", "dropped", "rejected", "withdrawn"}
_OPEN = (_PLAINLY_UNSETTLED - _REJECTED) | {"discussing", "exploring", "outstanding", "remaining"}
_BESIDE_SECTION_NAME = _BESIDE_UNSETTLED | {"for", "later", "now", "or", "proposals", "superseded", "topics"}
_CHINESE_REJECTED = (
    r"^(已经?|已經|被)?(否决|否決|拒绝|拒絕|废弃|廢棄|放弃|放棄|排除)的?(方案|选项|選項|事项|事項|项|想法)?$"
)
_CHINESE_OPEN = r"""(?x)
      ^(待|尚?未|需要?)(确认|確認|决|決|定|讨论|討論|解决|解決|处理|處理)
    | ^已?(搁置|擱置|暂缓|暫緩|推迟|推遲|延期|延后|延後)的?(问题|問題|事项|事項|项)?$
    | ^((开放|開放|遗留|遺留)(问题|問題)|待办(事项)?|(讨论|討論)中|正在(讨论|討論))$"""

_LOST = _REJECTED | {"alternative", "alternatives", "considered", "options"}
_BESIDE_LOST = {"also", "approach", "cons", "evaluated", "of", "option", "other", "pros", "solutions", "that", "were"}
_PHRASES_FOR_LOST = rf"""(?x)
      \balternatives\b | \boptions\ considered\b | \b(?:{"|".join(sorted(_REJECTED))})\ options\b
    | ^[\W\d]*why\ not\b | \bnot\ (?:chosen|taken)\b"""
_CHINESE_LOST = r"备选|備選|否决|否決|(其他|其它|替代|候选|候選)方案|未采[用纳]"
_END_OF_NAME = r"[:()\[\]]| [-–—] "


class Section(enum.StrEnum):
    """Where an outline keeps points that no decision records. The values are those of the JSON."""

    CONFIRMED = "confirmed"
    REJECTED = "rejected"
    OPEN = "open"


def section_of(heading: str) -> Section | None:
    """The section that the heading opens. None for "Open source licence" and "Rejected requests are logged"."""
    words = set(_words(heading)) - _FILLER - _DECISIONS - _BESIDE_SECTION_NAME
    is_only_a_name = words <= _REJECTED | _OPEN
    if (is_only_a_name and words & _REJECTED) or _has_chinese(heading, _CHINESE_REJECTED):
        return Section.REJECTED
    if (is_only_a_name and words) or _has_chinese(heading, _CHINESE_OPEN):
        return Section.OPEN
    return None


def is_confirmed_heading(heading: str, above: Sequence[str] | None, configured: tuple[str, ...] | None) -> bool:
    """True if the heading opens a confirmed section.

    `above` are the headings that it stands under, less the title. For the title itself it is None.
    """
    if configured is not None:
        names = set(filter(None, map(_letters, configured)))
        in_two_languages = {first + second for first in names for second in names}  # "已确认 / Confirmed"
        return _letters(heading) in names | in_two_languages
    words = _words(heading)
    if is_unsettled_heading(heading) or _NEGATING.intersection(words) or "bugs" in words:
        return False
    if above is None and set(words) - _FILLER - _CONFIRMED - _CONCLUDED - _DECISIONS:
        return False  # a title such as "Caching decisions" would take in the whole outline
    if _CONFIRMED.intersection(words) or _has_chinese(heading, _CHINESE_CONFIRMED):
        return True
    if any(_REFERRING.intersection(_words(each)) or is_unsettled_heading(each) for each in (heading, *(above or ()))):
        return False
    remarks = re.findall(_DECORATION, _normalized(heading))  # such as "(pending)" in "Decisions (pending)"
    if _names_decisions(heading):
        return not any(map(is_unsettled_remark, remarks))
    return _names_conclusions(heading, above or ()) and not any(map(is_unsettled_heading, remarks))


def _names_decisions(heading: str) -> bool:
    if _has_chinese(heading, _CHINESE_DECISIONS):
        return True
    words = _words(heading)
    telling_words = [word for word in words if word not in _FILLER]
    if telling_words == ["decision"]:
        return words != ["decision", "points"] and not re.search(r"(?i)decision\W*\d", heading)
    return "decisions" in (*telling_words[:1], *telling_words[-1:])


def _names_conclusions(heading: str, above: Sequence[str]) -> bool:
    """Under "Round 2" they are the discussion's conclusions. Under "Benchmark" they are only the benchmark's."""
    words = set(_words(heading)) - _FILLER - _DECISIONS - _BESIDE_SECTION_NAME
    is_only_a_name = words <= _CONCLUDED and (bool(words) or _has_chinese(heading, _CHINESE_CONCLUDED))
    return is_only_a_name and all(re.search(_PART_OF_DISCUSSION, _normalized(each)) for each in above)


@functools.lru_cache(1024)
def is_unsettled_heading(heading: str) -> bool:
    """True for "Open questions", "Rejected" and the like, but not for "Open source licence"."""
    return _says_only(heading, _NEGATING)


def is_unsettled_remark(text: str) -> bool:
    """A stricter test, for text that is no heading. True for "Open questions:", but not for "We need:"."""
    return _says_only(text, _PLAINLY_UNSETTLED)


def _says_only(text: str, unsettled_words: set[str]) -> bool:
    words = set(_words(text)) - _FILLER - _DECISIONS - _CONFIRMED - _CONCLUDED - _BESIDE_UNSETTLED
    return bool(words and words <= unsettled_words) or _has_chinese(text, _CHINESE_UNSETTLED)


@functools.lru_cache(1024)
def is_about_lost_options(heading: str) -> bool:
    """True for "Alternatives", "Considered options" and "Postgres (rejected)". False for "Command-line options"."""
    text = _normalized(heading)
    if re.search(_PHRASES_FOR_LOST, text) or _has_chinese(heading, _CHINESE_LOST):
        return True
    for name in re.split(_END_OF_NAME, text):
        words = set(re.findall("[a-z]{2,}", name)) - _FILLER - _BESIDE_LOST - {"approaches", "ideas", "proposals"}
        if (words and words <= _LOST) or _has_chinese(name, _CHINESE_REJECTED):
            return True
    return False


def is_archive_heading(heading: str) -> bool:
    return bool({"archive", "archived"}.intersection(_words(heading))) or "归档" in heading or "存档" in heading


def _normalized(heading: str) -> str:
    return normalized(heading[:_MAX_LENGTH])


def _undecorated(heading: str) -> str:
    """The heading without its decoration, unless that is all there is, as in "[Confirmed]"."""
    text = _normalized(heading)
    bare = re.sub(_DECORATION, " ", text)
    return bare if any(map(str.isalpha, bare)) else text


@functools.lru_cache(1024)
def _words(heading: str) -> list[str]:
    """Its English words, without a section number. A phrase such as "under review" becomes "open"."""
    words = re.findall("[a-z]+", re.sub(_PHRASES_FOR_OPEN, "open", _undecorated(heading)))
    return [word for word in words if not re.fullmatch(_ROMAN_NUMBER, word)]


def _has_chinese(heading: str, pattern: str) -> bool:
    if heading.isascii():
        return False
    chinese = "".join(char for char in _letters(heading) if not char.isascii())
    return re.search(pattern, chinese) is not None


def _letters(heading: str) -> str:
    text = re.sub(_CHINESE_NUMBER, "", _undecorated(heading))
    return "".join(filter(str.isalpha, text))
