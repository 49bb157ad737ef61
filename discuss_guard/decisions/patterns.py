"""Reads the patterns that a decision declares: in its Applies to fields, and in adrkit's `affects`."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.decisions.edits import applies_to_fields, with_fields
from discuss_guard.decisions.pattern_match import Pattern
from discuss_guard.decisions.pattern_syntax import COMMA, WHOLE_PROJECT, BadPattern, from_top, translate
from discuss_guard.decisions.read import is_at_top
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import MAX_FIELD_LENGTH, Field, FieldName, field_name, is_overlong_field
from discuss_guard.markdown.front_matter import read_value
from discuss_guard.markdown.inline import Inline
from discuss_guard.markdown.parser import BlockKind

ADRKIT_KEY = "affects"

_CODE = r"`+([^`]+)`+"
_EXCEPTION = r"\(?(?<![^\s(（])(?i:except|excluding|but|not|without)\s|除了|不含|不包括"
_LINK = r"\[`?([^\[\]`]+)`?\]\([^()]*\)"
_REMARK = r"(?: \(|（)[^()（）]*[)）](?![^\s,，;.。]|\.\w)"
_UP_TO_COMMA = rf"(?:`[^`]*`|(?!{COMMA}).)+"
_BARE_PATTERN = r"""[^\s"'“”‘’]++(?<![.。:])"""
_BARE_PATTERNS = rf"(?=.*[\w*]){_BARE_PATTERN}|(?:(?=\S*(?:[/*!]|\.\w)){_BARE_PATTERN} ?)+"
_YAML_LIST_MARKS = r"(?m)\A\[|\]\Z|^\s*- |(?:^|\s)#.*|\n"  # a list that is not valid YAML, as [*.py], comes as text
_LIKE_A_PATH = r"[/*]|\.\w|^!."


class Problem(NamedTuple):
    line: int
    message: str


class Patterns(NamedTuple):
    globs: list[str]
    """As written, also those that cannot be read. One for the whole project is not among them."""
    translations: dict[str, list[Pattern]]
    """For each glob that can be read."""
    problems: list[Problem]


class _Glob(NamedTuple):
    line: int
    text: str


def read_patterns(document: Document, known: Mapping[str, list[Pattern]] = {}) -> Patterns:
    """What cannot be read is one of the `problems`. A `known` glob is not translated again."""
    patterns = Patterns([], {}, [])
    for found in (*_in_front_matter(document), *_in_fields(document)):
        if isinstance(found, Problem):
            patterns.problems.append(found)
        elif found.text not in WHOLE_PROJECT:
            patterns.globs.append(found.text)
            try:
                patterns.translations[found.text] = known.get(found.text) or translate(found.text)
            except BadPattern as error:
                patterns.problems.append(Problem(found.line, f"the pattern {found.text} is left out: {error}"))
    return patterns


def declared_globs(document: Document) -> list[str]:
    return read_patterns(document).globs


def with_globs(document: Document, globs: Sequence[str]) -> str:
    """Its text, with the globs that it lacks. They go after its own, since the last one that matches decides."""
    old = declared_globs(document)
    new = [glob for glob in dict.fromkeys(globs) if glob not in old]
    values = [value for field in pattern_fields(document) for value in values_of(field, document)]
    if values:
        text = document.edited([(values[-1].span.after, "".join(f", `{glob}`" for glob in new))])
    else:
        text = with_fields(document, applies_to_fields(new))
    if declared_globs(Document(text)) != old + new:
        raise GuardError(f"the record's own patterns are in a form that cannot be added to. Add {new[0]} by hand.")
    return text


def pattern_fields(document: Document) -> list[Field]:
    return [
        field for field in own_fields(document) if field.name is FieldName.APPLIES_TO and is_at_top(document, field)
    ]


def pattern_keys(document: Document) -> list[str]:
    return [key for key in document.front_matter_keys if key == ADRKIT_KEY or field_name(key) is FieldName.APPLIES_TO]


def _in_fields(document: Document) -> Iterator[_Glob | Problem]:
    """Patterns down in a section are a problem, unless their label is Files, which there often means other things."""
    for block in filter(is_overlong_field, document.all_blocks):
        yield Problem(block.line, f"this field is left out: it is over the limit of {MAX_FIELD_LENGTH:,} characters.")
    for field in document.fields:
        if field.name is not FieldName.APPLIES_TO or field.block is None:
            continue
        if field in pattern_fields(document):
            yield from _in_field(field, document)
        elif re.search(_LIKE_A_PATH, field.value.text) and "files" not in field.label.text.lower():
            message = "these patterns are left out: they stand in a section. Move the line up, below the title."
            yield Problem(field.block.line, message)


def values_of(field: Field, document: Document) -> list[Inline]:
    """Its value, or if that starts a list, each entry."""
    first = field.value_block
    if first is None or first is field.block or first.kind is not BlockKind.ENTRY:
        return [field.value] if field.value.text else []
    rest = document.all_blocks[document.all_blocks.index(first) :]
    entries = itertools.takewhile(lambda block: block.kind is BlockKind.ENTRY and block.depth >= first.depth, rest)
    return [entry.inline.stripped() for entry in entries if entry.text]


def _in_field(field: Field, document: Document) -> Iterator[_Glob | Problem]:
    assert field.block
    values = values_of(field, document)
    for value in values:
        source = document.text[slice(*value.span)]  # and not its text, as a pattern's stars read as emphasis
        source = re.sub(r"(`[^`]*`)|\\([*_\[\]])|\s+>(?=\s)|~~.*?~~|<!--.*?-->", r"\1\2", source)
        source = re.sub(_LINK, r"`\1`", source)
        yield from _in_text(" ".join(source.split()), value.line)
    below = document.all_blocks[document.all_blocks.index(field.block) + 1 :]
    if not values and below and below[0].kind is BlockKind.CODE:
        yield Problem(below[0].line, "this code block is left out. Put the patterns in a list, each in backticks.")


def _in_text(source: str, line: int) -> Iterator[_Glob | Problem]:
    """The patterns in backticks, and the bare ones between commas. Prose such as "all services" has none."""
    wanted = re.split(_EXCEPTION, source)[0]
    if re.search(_LIKE_A_PATH, rest := source.removeprefix(wanted)):
        yield Problem(line, f"{rest!r} is left out. To exclude files, write a pattern such as `!src/old/`.")
    for part in re.findall(_UP_TO_COMMA, re.sub(_REMARK, "", wanted)):
        bare = re.sub(_CODE, "", part).strip()
        yield from (_Glob(line, code.strip()) for code in re.findall(_CODE, part))
        if "`" not in part and re.fullmatch(_BARE_PATTERNS, bare):
            yield from (_Glob(line, word) for word in bare.split())
        elif re.search(_LIKE_A_PATH, bare):
            yield Problem(line, f"{bare!r} is left out. Put each pattern in backticks.")


def _in_front_matter(document: Document) -> Iterator[_Glob | Problem]:
    for key in pattern_keys(document):
        span = document.front_matter_keys[key]
        value = read_value(document.text, span)
        line = document.line_at(span.start)
        if isinstance(value.data, list):
            globs = adrkit_globs(value.data) if key == ADRKIT_KEY else value.data
            yield from (_Glob(line, glob) for glob in globs if glob and isinstance(glob, str))
        elif isinstance(value.data, str) and "pattern:" not in value.data:
            yield from _in_text(re.sub(_YAML_LIST_MARKS, ",", value.data), line)
        else:
            yield Problem(line, f"{key} is left out: it is not a list in valid YAML. Put each pattern in quotes.")


def adrkit_globs(entries: Sequence[object]) -> list[str]:
    """adrkit's patterns start at the top, and a negation wins in any order. An entry with `repo` is not ours."""
    globs = [entry for entry in entries if isinstance(entry, str) and re.search(_LIKE_A_PATH, entry)]
    for entry in entries:
        is_path = isinstance(entry, dict) and entry.get("type", "path") == "path" and not entry.get("repo")
        if is_path and isinstance(entry, dict) and isinstance(entry.get("pattern"), str):
            is_negated = str(entry.get("negate")).lower() == "true" or entry["pattern"].startswith("!")
            globs.append(("!" if is_negated else "") + from_top(entry["pattern"].removeprefix("!")))
    return sorted(globs, key=lambda glob: glob.startswith("!"))
