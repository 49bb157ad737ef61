"""What a decision decided and why, each in one sentence, and what was added to it later."""

import re
from collections.abc import Iterable, Iterator

from discuss_guard.decisions.quotes import BEFORE_OLD_QUOTE
from discuss_guard.decisions.read import ISO_DATE, sections_above
from discuss_guard.decisions.record_text import PLACEHOLDER_REASON, prose_of
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.text.wording import shorten

_MAX_LENGTH = 200
_FIRST_SENTENCES = 2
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
_CHOSEN_OPTION = r"^(?i:chosen option) ?:"
_CAUSE = r"(?i:(?<!not )(?<!just )\b(?:because|so that|in order to|since(?= (?:it|we|they|this|there)\b))\b)|因为|由于"
_WE_DECIDED = r"(?i)^we (?:will|shall|(?:have )?decided to) |^we "
_ANY_LABEL = r"[^\s:：]+(?: [^\s:：]+)? ?[:：]"
_GENERIC_HEADING = r"(?i)consequences|alternatives|^chosen \w+$|outcome$|^(?:confirmation|summary|overview|details)$"
_SENTENCE_END = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\.)[.!?](?= )|[。！？]"


def reason_of(document: Document) -> str | None:
    """The first sentence of what the author marked as the reason, or else a causal clause in the decision."""
    reason = (
        _first_sentence(_section_texts(document, _REASON_HEADING))
        or _first_sentence(_texts_after(document, _REASON_LABEL))
        or _causal_clause(document)
    )
    return shorten(reason, _MAX_LENGTH) or None


def statement_of(document: Document, title: str) -> str | None:
    """What was decided, without the reason. None where that only repeats the title."""
    statement = _subheadings_of_decision(document) or _first_sentence(_decision_texts(document))
    reason = reason_of(document)
    if reason and (re.match(_CAUSE, reason) or _words(reason) in _words(statement)):
        statement = _without_reason(statement)
    statement = shorten(re.sub(_CHOSEN_OPTION + r""" ?["“]?(.*?)["”]?\.?$""", r"\1", statement), _MAX_LENGTH)
    said = _words(re.sub(_WE_DECIDED, "", statement))
    return None if said in _words(title) or _words(statement) == _words(reason or "") else statement


def dated_lines(document: Document) -> list[str]:
    """The paragraphs that start with a date, as --amend writes them. Leaves out those that introduce an old quote."""
    paragraphs = (block.text for block in document.blocks if block.kind is BlockKind.PARAGRAPH)
    return [text for text in paragraphs if re.match(f"{ISO_DATE}: ", text) and not text.endswith(BEFORE_OLD_QUOTE)]


def _without_reason(sentence: str) -> str:
    if re.match(_CAUSE, sentence):
        rest = re.sub("^[^,，]*[,，]? ?", "", sentence)
        return rest[:1].upper() + rest[1:]
    return re.split(f"{_CAUSE}|{_REASON_LABEL}", sentence)[0].rstrip(" ,，;:—–-(")


def _decision_texts(document: Document) -> list[str]:
    """MADR's chosen option, what follows a Decision heading or label, or else the lead paragraph."""
    return (
        list(_texts_after(document, f"(?={_CHOSEN_OPTION})"))
        or list(_section_texts(document, _DECISION_HEADING))
        or list(_texts_after(document, _DECISION_LABEL))
        or _lead_paragraph(document)
    )


def _lead_paragraph(document: Document) -> list[str]:
    """The first paragraph of prose, if it stands above all sections."""
    field_blocks = {field.block for field in document.fields}
    for block, text in prose_of(document):
        is_plain = not block.depth and block not in field_blocks and not re.match(_ANY_LABEL, text)
        if is_plain and block.kind is BlockKind.PARAGRAPH and not sections_above(document, block):
            return [text]
    return []


def _subheadings_of_decision(document: Document) -> str:
    """Empty unless the Decision section starts with a subheading that says more than "Chosen solution"."""
    section = _section(document, _DECISION_HEADING)
    if not section or not section[0].level or re.search(_GENERIC_HEADING, section[0].text):
        return ""
    headings = [block.text for block in section if block.level == section[0].level]
    headings = [
        text for text in headings if not re.match(_REASON_HEADING, text) and not re.search(_GENERIC_HEADING, text)
    ]
    return "; ".join(re.sub(r"^\d+(?:\.\d+)*[.)、] ?", "", text) for text in headings)


def _causal_clause(document: Document) -> str:
    """From a word such as "because" to the end of its sentence, if that is one of the decision's first."""
    first, *following = _decision_texts(document) or [""]
    for sentence in list(_sentences(first))[:_FIRST_SENTENCES]:
        if cause := re.search(_CAUSE, sentence):
            clause = re.sub(r"^([^()]*)\).*", r"\1", sentence[cause.start() :])  # in brackets, it ends with them
            if not cause.start():
                clause = re.split("[,，]", clause)[0]  # the decision follows, as in "Because it is quick, we use it"
            elif clause == cause[0]:  # a list follows
                clause = f"{cause[0]} {_first_sentence(following)}"
            return clause[0].upper() + clause[1:]
    return ""


def _section(document: Document, heading_pattern: str) -> list[Block]:
    """The blocks of the first section with such a heading. The title is no section."""
    for heading in document.headings:
        is_title = heading.level == 1 and heading is document.headings[0]
        if re.match(heading_pattern, heading.text) and not is_title and not _is_about_other_options(heading, document):
            return [block for block in document.all_blocks if heading in block.headings and not block.is_comment]
    return []


def _section_texts(document: Document, heading_pattern: str) -> Iterator[str]:
    return (block.text for block in _section(document, heading_pattern) if _is_running_text(block))


def _texts_after(document: Document, pattern: str) -> Iterator[str]:
    """The texts from the pattern's first match to the next heading."""
    for index, block in enumerate(document.all_blocks):
        match = re.search(pattern, block.text)
        if match and _is_running_text(block) and not _is_about_other_options(block, document):
            yield block.text[match.end() :].lstrip(" :")
            following = document.all_blocks[index + 1 :]
            yield from (each.text for each in following if each.headings == block.headings and _is_running_text(each))
            return


def _is_about_other_options(block: Block, document: Document) -> bool:
    return any(re.search(_OTHER_OPTIONS_HEADING, heading.text) for heading in sections_above(document, block))


def _is_running_text(block: Block) -> bool:
    return block.kind in (BlockKind.PARAGRAPH, BlockKind.ENTRY) and block.text != PLACEHOLDER_REASON


def _first_sentence(texts: Iterable[str]) -> str:
    """A lead-in that ends in a colon goes on in the next text, unless that is a lead-in too."""
    with_words = (text.strip() for text in texts if any(map(str.isalnum, text)))
    text = next(with_words, "")
    if text.endswith(_COLONS):
        following = next(with_words, "")
        if following and not following.endswith(_COLONS):
            text = f"{text} {following}"
    sentence = next(_sentences(re.sub(_DECISION_LABEL, "", text)), "")
    return sentence.rstrip("".join(_COLONS))


def _sentences(text: str) -> Iterator[str]:
    return (match[0].strip() for match in re.finditer(rf".+?(?:{_SENTENCE_END}|$)", text))


def _words(text: str) -> str:
    """For comparing texts, whatever their case and punctuation. Each word has a space on both sides."""
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])
