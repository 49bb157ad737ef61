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
from discuss_guard.markdown.inline import Inline
from discuss_guard.markdown.parser import BlockKind

_TOKEN = rf"""(?x)
      `+ (?P<code> [^`]+ ) `+
    | \[ `? (?P<label> [^\[\]`]+ ) `? \] \( [^()]* \)
    | ["'“‘] (?P<quoted> [^"'”’]+ ) ["'”’]
    | (?P<exception> \(? \b (?i:except|excluding|but|not|without) \s | 除了 | 不含 | 不包括 )
    | (?P<remark> [(（] [^()（）]* [)）] (?!/) )
    | (?P<comma> {COMMA} | (?<!\S) (?:and|or|&|\+|和) (?!\S) )
    | (?P<word> (?: \{{ [^{{}}]* \}} | (?!{COMMA}) [^\s`（] )+ )
"""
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

    @property
    def translated(self) -> list[Pattern]:
        return [pattern for glob in self.globs for pattern in self.translations.get(glob, ())]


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
    """The `globs` alone, which needs no pathspec."""
    found = (*_in_front_matter(document), *_in_fields(document))
    return [each.text for each in found if isinstance(each, _Glob) and each.text not in WHOLE_PROJECT]


def with_globs(document: Document, globs: Sequence[str]) -> str:
    """Its text, with the globs that it lacks. They go after its own, since the last one that matches decides."""
    old = declared_globs(document)
    new = [glob for glob in dict.fromkeys(globs) if glob not in old]
    fields = [field for field in own_fields(document) if field.name is FieldName.APPLIES_TO]
    values = [value for field in fields if is_at_top(document, field) for value in _values_of(field, document)]
    if values:
        text = document.edited([(values[-1].span.after, "".join(f", `{glob}`" for glob in new))])
    else:
        text = with_fields(document, applies_to_fields(new))
    if declared_globs(Document(text)) != old + new:
        raise GuardError(f"the record's own patterns are in a form that cannot be added to. Add {new[0]} by hand.")
    return text


def _in_fields(document: Document) -> Iterator[_Glob | Problem]:
    for block in filter(is_overlong_field, document.all_blocks):
        yield Problem(block.line, f"this field is left out: it is over the limit of {MAX_FIELD_LENGTH:,} characters.")
    for field in document.fields:
        if field.name is not FieldName.APPLIES_TO or field.block is None:
            continue
        found = list(_in_field(field, document))
        if is_at_top(document, field) and field in own_fields(document):
            yield from found
        elif _is_misplaced(field, found):
            message = "these patterns are left out: they stand in a section. Move the line up, below the title."
            yield Problem(field.block.line, message)


def _is_misplaced(field: Field, found: list[_Glob | Problem]) -> bool:
    """In a section, the label Files is most often about other things."""
    has_pattern = any(isinstance(each, _Glob) and re.search(_LIKE_A_PATH, each.text) for each in found)
    return has_pattern and "files" not in field.label.text.lower()


def _values_of(field: Field, document: Document) -> list[Inline]:
    """Its value, or if that starts a list, each entry."""
    first = field.value_block
    if first is None or first is field.block or first.kind is not BlockKind.ENTRY:
        return [field.value] if field.value.text else []
    rest = document.all_blocks[document.all_blocks.index(first) :]
    entries = itertools.takewhile(lambda block: block.kind is BlockKind.ENTRY and block.depth >= first.depth, rest)
    return [entry.inline.stripped() for entry in entries if entry.text]


def _in_field(field: Field, document: Document) -> Iterator[_Glob | Problem]:
    """The patterns in its value, or in the list or the code block below its label."""
    assert field.block
    values = _values_of(field, document)
    for value in values:
        source = document.text[slice(*value.span)]  # and not its text, as a pattern's stars read as emphasis
        source = re.sub(r"(`[^`]*`)|\\([*_\[\]])|\s+>(?=\s)|~~.*?~~|<!--.*?-->", r"\1\2", source)
        yield from _in_text(source, value.line)
    below = document.all_blocks[document.all_blocks.index(field.block) + 1 :]
    if not values and below and below[0].kind is BlockKind.CODE:
        yield from _in_lines(document.text[slice(*below[0].span)], below[0].line)


def _in_lines(source: str, first_line: int) -> Iterator[_Glob | Problem]:
    """The patterns in a code block, or in YAML that is not valid, such as [*.py]."""
    for line, text in enumerate(source.splitlines(), first_line):
        yield from _in_text(re.sub(r"^\s*(?:- |```.*|~~~.*)|(?:^|\s)#.*", "", text), line)


def _in_text(source: str, line: int) -> Iterator[_Glob | Problem]:
    """Prose such as "all services" has no pattern, and nor has a remark in brackets."""
    source = re.sub(r"^\[(?![^\[\]]*\].)(.*)\]$", r"\1", " ".join(source.split()))  # a list's own brackets
    tokens = list(re.finditer(_TOKEN, source))
    exception = next((token for token in tokens if token["exception"]), None)
    if exception:
        tokens = tokens[: tokens.index(exception)]
        rest = source[exception.start() :]
        if re.search(_LIKE_A_PATH, rest):
            yield Problem(line, f"{rest!r} is left out. To exclude files, write a pattern such as `!src/old/`.")
    for _, group in itertools.groupby(tokens, key=lambda token: bool(token["comma"])):
        part = list(group)
        words = [re.sub(r"(?<=[^.])[.。:]$", "", token["word"]) for token in part if token["word"]]
        is_one_word = len([token for token in part if not token["remark"]]) == 1
        is_prose = not is_one_word and any(word.isalpha() for word in words)
        for token in part:
            marked = token["code"] or token["label"] or token["quoted"]
            word = words.pop(0) if token["word"] else ""
            if marked:
                yield _Glob(line, marked.strip())
            elif is_prose and re.search("[/*]", word):
                yield Problem(line, f"{word} is left out: it stands in a sentence. Put a pattern in backticks.")
            elif not is_prose and (re.search(_LIKE_A_PATH, word) or (is_one_word and re.search(r"\w", word))):
                yield _Glob(line, word)


def _in_front_matter(document: Document) -> Iterator[_Glob | Problem]:
    for key, span in document.front_matter_keys.items():
        is_adrkits = key == "affects"
        value = document.front_matter(key) if is_adrkits or field_name(key) is FieldName.APPLIES_TO else None
        if value is None:
            continue
        line = document.line_at(span.start)
        if isinstance(value.data, list):
            for glob in _adrkit_globs(value.data) if is_adrkits else _listed_globs(value.data):
                start = document.text.find(glob.lstrip("!/"), *span)
                yield _Glob(document.line_at(max(start, span.start)), glob)
        elif isinstance(value.data, str) and "pattern:" not in value.data:
            yield from _in_lines(value.data, line)
        else:
            yield Problem(line, f"{key} is left out: it is not a list in valid YAML. Put each pattern in quotes.")


def _listed_globs(entries: list[object]) -> list[str]:
    return [entry for entry in entries if entry and isinstance(entry, str)]


def _adrkit_globs(entries: list[object]) -> list[str]:
    """adrkit's patterns start at the top, and a negation wins in any order. An entry with `repo` is not ours."""
    globs = [glob for glob in _listed_globs(entries) if re.search(_LIKE_A_PATH, glob)]
    for entry in entries:
        is_path = isinstance(entry, dict) and entry.get("type", "path") == "path" and not entry.get("repo")
        if is_path and isinstance(entry, dict) and isinstance(entry.get("pattern"), str):
            is_negated = str(entry.get("negate")).lower() == "true" or entry["pattern"].startswith("!")
            globs.append(("!" if is_negated else "") + from_top(entry["pattern"].removeprefix("!")))
    return sorted(globs, key=lambda glob: glob.startswith("!"))
