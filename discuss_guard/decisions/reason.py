"""What a decision decided and why, each in one sentence."""

import functools
import re
from collections.abc import Iterable, Iterator

from discuss_guard.decisions.record_text import PLACEHOLDER_REASON, prose_of
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.text.wording import shorten

_MAX_LENGTH = 200
_COLONS = (":", "：")
_REASON_HEADING = r"""(?ix) [\W\d]* (?:
      (?:decision\ )? (?:rationale|reasons?|reasoning|justification) \W*$
    | why \b (?!\ not\b)
    | (?:决策|选择)? (?:理由|原因) \W*$
)"""
_REASON_LABEL = r"(?<!\w)(?<!Rejection )(?:Why|Rationale|Reasons?|(?:决策|选择)?(?:理由|原因)) ?[:：]"
_DECISION_HEADING = r"(?i)[\W\d]*(?:(?:final |the )?decisions?(?: outcome)?|(?:最终)?(?:决策|决定)(?:内容|结果)?)\W*$"
_DECISION_LABEL = r"^(?:Decision|决策|决定) ?[:：] ?"
_OTHER_OPTIONS_HEADING = r"(?i)option|alternative|considered|reject|comparison|备选|候选|对比|否决|拒绝|放弃"
_CHOSEN_OPTION = r"(?i)chosen option\b.*?\bbecause\b"
_SENTENCE_END = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\.)[.!?](?= )|[。！？]"


@functools.lru_cache(1024)
def reason_of(document: Document) -> str | None:
    """The first sentence of its reason. Where it marks none, that of its Decision section, or else of its prose."""
    return (
        _first_sentence(_section_texts(document, _REASON_HEADING))
        or _first_sentence(_texts_after(document, _REASON_LABEL))
        or _reason_for_chosen_option(document)
        or decided_of(document)
        or _first_sentence(text for block, text in prose_of(document) if _is_running_text(block))
    )


def decided_of(document: Document) -> str | None:
    """The first sentence of its Decision section."""
    return _first_sentence(_section_texts(document, _DECISION_HEADING))


def _reason_for_chosen_option(document: Document) -> str | None:
    """As in MADR's "Chosen option: Redis, because we run it"."""
    clause = _first_sentence(_texts_after(document, _CHOSEN_OPTION))
    return shorten(f"Because {clause}", _MAX_LENGTH) if clause else None


def _section_texts(document: Document, heading_pattern: str) -> Iterator[str]:
    """The texts of the first section with such a heading. The title is no section."""
    for heading in document.headings:
        if not re.match(heading_pattern, heading.text):
            continue
        if not _is_title(heading, document) and not _is_about_other_options(heading, document):
            blocks = [block for block in document.all_blocks if heading in block.headings]
            yield from (block.text for block in blocks if _is_running_text(block))
            return


def _texts_after(document: Document, pattern: str) -> Iterator[str]:
    """The texts from the pattern's first match to the next heading."""
    for index, block in enumerate(document.all_blocks):
        match = re.search(pattern, block.text)
        if match and _is_running_text(block) and not _is_about_other_options(block, document):
            yield block.text[match.end() :].lstrip(" :")
            following = document.all_blocks[index + 1 :]
            yield from (each.text for each in following if each.headings == block.headings and _is_running_text(each))
            return


def _is_title(heading: Block, document: Document) -> bool:
    return heading.level == 1 and heading is document.headings[0]


def _is_about_other_options(block: Block, document: Document) -> bool:
    sections = [heading for heading in block.headings if not _is_title(heading, document)]
    return any(re.search(_OTHER_OPTIONS_HEADING, heading.text) for heading in sections)


def _is_running_text(block: Block) -> bool:
    return block.kind in (BlockKind.PARAGRAPH, BlockKind.ENTRY) and block.text != PLACEHOLDER_REASON


def _first_sentence(texts: Iterable[str]) -> str | None:
    """A lead-in that ends in a colon goes on in the next text, unless that is a lead-in too."""
    with_words = (text.strip() for text in texts if any(map(str.isalnum, text)))
    text = next(with_words, "")
    if text.endswith(_COLONS):
        following = next(with_words, "")
        if following and not following.endswith(_COLONS):
            text = f"{text} {following}"
    text = re.sub(_DECISION_LABEL, "", text)
    end = re.search(_SENTENCE_END, text)
    sentence = text[: end.end()] if end else text.rstrip("".join(_COLONS))
    return shorten(sentence, _MAX_LENGTH) or None
