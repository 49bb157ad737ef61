"""The files that a decision is about: the patterns that it declares, and the paths that it names."""

import re
from collections.abc import Callable, Iterator

from discuss_guard.decisions.read import is_at_top
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import Field, FieldName, field_name
from discuss_guard.markdown.inline import Inline, Style
from discuss_guard.markdown.links import percent_decoded, possible_paths
from discuss_guard.markdown.parser import Block, BlockKind

_MAX_NAMED_FILES = 10
_FIELD_LABEL = r"applies[\s>_-]*to|(?:files|affects)[*_\"' ]*(?:[:：|\r\n])|\*\*files"
_CONTEXT_HEADING = r"(?i)\W*\d*\W*(?:context|background|背景)"
_PLACE_IN_FILE = r"(?:::?[\w:.-]+|#[\w-]+)$"
_NOT_IN_PATH = r"[*?{}<>|=,;'\"]"
# Inline code with a space is most often a command. It is a path if it starts with a folder and ends in an extension.
_PATH_WITH_SPACES = r"[\w.-]+/(?:[^\s/]+[ /])*[^\s/]+\.\w+"
_SOURCE_FILE = r"""(?ix) .*/.*\.[a-z]\w{0,7}
    | .+\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|h|cpp|php|swift|sh|sql|ya?ml|toml|json|md|tf|css|html|vue)"""
_FILE_IN_URL = r"https?://.*/blob/[^/]+/([^#?]+)"
_NAMED_BY_EVERYTHING = r"""(?ix)
      (?:readme|changelog|changes|contributing|licen[sc]e|agents|claude|gemini|codeowners)(?:[._-].*)?\.(?:md|rst|txt)
    | readme | licen[sc]e | makefile | gemfile | \.gitignore | .*[.-]lock(?:b|\.json|\.yaml)?
    | (?:package|composer|tsconfig|deno)\.json | (?:pyproject|cargo)\.toml | setup\.(?:py|cfg) | requirements.*\.txt
    | go\.(?:mod|sum) | pom\.xml | (?:build|settings)\.gradle(?:\.kts)? | pnpm-workspace\.yaml | mix\.exs"""


def may_declare(text: str) -> bool:
    """False if the text has no Applies to field. This is much quicker than parsing it."""
    text = text.lower()
    has_word = "applies" in text or "files" in text or "affects" in text
    return has_word and re.search(_FIELD_LABEL, text) is not None


def declared_globs(document: Document) -> list[tuple[int, str]]:
    """Each pattern of its Applies to fields, with its line."""
    globs = list(_globs_in_front_matter(document))
    for field in own_fields(document):
        if field.name is FieldName.APPLIES_TO and field.block and is_at_top(document, field):
            globs += [
                (value.line, glob) for value in _values_of(field, document) for glob in _globs_in(value, document)
            ]
    return globs


def named_files(document: Document, source: str, is_record: Callable[[str], bool]) -> list[str]:
    """The paths, or tails of paths, in its inline code and links. There are none if it names too many files."""
    declared = {glob for _, glob in declared_globs(document)}
    paths = []
    for block in document.all_blocks:
        if block.inline.marks and not any(re.match(_CONTEXT_HEADING, heading.text) for heading in block.headings[1:]):
            paths += [_path_in_code(code) for code in _code_in(block.inline) if code not in declared]
            paths += [_linked_path(source, link.target) for link in block.inline.links]
    paths = [path for path in dict.fromkeys(paths) if path and not re.search(_NOT_IN_PATH, path)]
    paths = [path for path in paths if not is_record(path)]
    paths = [path for path in paths if not re.fullmatch(_NAMED_BY_EVERYTHING, path.rpartition("/")[2])]
    file_names = {path.rpartition("/")[2] for path in paths if "/" in path}
    files = [path for path in paths if re.fullmatch(_SOURCE_FILE, path) and path not in file_names]
    return paths if len(files) <= _MAX_NAMED_FILES else []


def _as_path(code: str) -> str:
    """Without a line number or a function's name, as in src/db.py:12."""
    return re.sub(_PLACE_IN_FILE, "", code).replace("\\", "/").removeprefix("./").removeprefix("/")


def _path_in_code(code: str) -> str:
    """Empty for a command, and for a path that starts with a variable."""
    path = _as_path(code)
    is_command = len(path.split()) > 1 and not re.fullmatch(_PATH_WITH_SPACES, path)
    return "" if is_command or path.startswith("$") else path


def _linked_path(source: str, target: str) -> str:
    in_url = re.match(_FILE_IN_URL, target)
    if in_url:
        return percent_decoded(in_url[1])
    return next((_as_path(path) for path in possible_paths(source, target)), "")


def _code_in(inline: Inline) -> list[str]:
    return list(filter(None, (inline[mark.start : mark.end].text for mark in inline.marks_of(Style.CODE))))


def _values_of(field: Field, document: Document) -> list[Inline]:
    """Its value, or if that starts a list, each entry."""
    first = field.value_block
    if first is None or first is field.block or first.kind is not BlockKind.ENTRY:
        return [field.value] if field.value.text else []
    entries: list[Block] = []
    for block in document.all_blocks[document.all_blocks.index(first) :]:
        if block.kind is not BlockKind.ENTRY or block.depth < first.depth:
            break
        entries.append(block)
    return [entry.inline.stripped() for entry in entries if entry.text]


def _globs_in(value: Inline, document: Document) -> list[str]:
    """Its inline code or its links' labels. Without those, its raw Markdown, as a glob's stars read as emphasis."""
    if value.marks_of(Style.CODE) or value.links:
        return _code_in(value) or [value[mark.start : mark.end].text for mark in value.marks_of(Style.LINK)]
    source = document.text[slice(*value.span)]
    return _split_globs(re.sub(r"\\([*_\[\]])|\s+>(?=\s)", r"\1", source))


def _split_globs(text: str) -> list[str]:
    """Splits at commas and spaces. Prose such as "all services" is left out."""
    globs: list[str] = []
    for part in re.split(r"[,，、;](?![^{}]*\})", text):
        words = part.split()
        if len(words) == 1 or all(re.search(r"[/*.]", word) for word in words):
            globs += words
    return globs


def _globs_in_front_matter(document: Document) -> Iterator[tuple[int, str]]:
    for key in document.front_matter_keys:
        is_adrkits = key == "affects"
        value = document.front_matter(key) if is_adrkits or field_name(key) is FieldName.APPLIES_TO else None
        if value is None:
            continue
        for glob in _adrkit_globs(value.data) if is_adrkits else _listed_globs(value.data):
            start = document.text.find(glob.removeprefix("!") or glob, value.span.start)
            yield document.line_at(max(start, value.span.start)), glob


def _listed_globs(data: object) -> list[str]:
    if isinstance(data, list):
        return [glob for glob in data if glob and isinstance(glob, str)]
    text = data if isinstance(data, str) else ""  # also a list that is not valid YAML, such as [*.py]
    return _split_globs(re.sub(r"""(?m)^\s*- |^\[|\]$|["']| #.*""", "", text).replace("\n", ","))


def _adrkit_globs(data: object) -> Iterator[str]:
    for entry in data if isinstance(data, list) else ():
        if isinstance(entry, dict) and entry.get("type") == "path" and isinstance(entry.get("pattern"), str):
            yield ("!" if str(entry.get("negate")).lower() == "true" else "") + entry["pattern"]
