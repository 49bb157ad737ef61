"""A Markdown file, parsed once. Every reader asks this, and every writer edits through it."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator

from discuss_guard.markdown.commonmark import LINK_ATTRIBUTE, CommonMark, Edit, Span, edited
from discuss_guard.markdown.fields import Field, FieldName, field_name, fields_at, may_have_fields
from discuss_guard.markdown.front_matter import Value, read_keys, read_value
from discuss_guard.markdown.inline import Inline, Link
from discuss_guard.markdown.parser import PLAIN_TARGET, Block, BlockKind, parse_blocks
from discuss_guard.text.encoding import decode

# Matches at every link. The group holds the target, if that can be read without the parser.
_POSSIBLE_LINK = rf"{PLAIN_TARGET}|\][(:]|{LINK_ATTRIBUTE}"
_MEANT_AS_MARKUP = r"(`[^`]+`|(?<!\S)\*\*\w[^*]*\w\*\*|(?<!\S)\[[^\[\]]+\]\([^\s()]+\))"
_CODE_OR_ADDRESS = r"""(?mx) (
      (?s:```.*?``` | ~~~.*?~~~) | ``.+?`` | `[^`]+` | ^(?:\ {4}|\t).*
    | <https?://\S+ | \]\(.*?\) | \\.
)"""
_MARKUP_IN_NAMES = r"<(?=/?[A-Za-z])|_{2,}|(?<=[A-Za-z0-9])\*+(?=[A-Za-z0-9])"
_SMALL_FILE = 8 << 10
_MARKUP = r"""(?x)
      [\\`*\[<~]
    | (?<![^\W_])_ | _(?![^\W_])                        # an underscore, except inside a word
    | &(?=\#?\w+;)                                      # an entity
    | ^[-+\#>]                                          # a bullet, a heading or a quote
    | (?: (?<=^\d) | (?<=^\d\d) | (?<=^\d{3}) ) [.)][ ]  # what follows a list's number
    | \#$                                               # a heading's closing mark
"""


class Document:
    """Spans count the characters of `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._source = CommonMark(text)
        self.all_blocks = parse_blocks(self._source)
        """Nested ones too, in the order of the text."""
        self.blocks = [block for block in self.all_blocks if not block.depth]

    @functools.cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind is BlockKind.HEADING]

    @property
    def links(self) -> list[Link]:
        return [link for block in self.all_blocks if block.inline.marks for link in block.inline.links]

    @functools.cached_property
    def fields(self) -> list[Field]:
        """Those in front matter first. A title such as "# Status: draft by default" is none."""
        fields = list(filter(None, map(self._front_matter_field, self.front_matter_keys)))
        fields += self._front_matter_relations()
        title = next((heading for heading in self.headings[:1] if heading.level == 1), None)
        for index, block in enumerate(self.all_blocks):
            if may_have_fields(block) and (block is not title or field_name(block.text)):
                fields += fields_at(self.all_blocks, index)
        return fields

    @property
    def front_matter_text(self) -> str:
        return self.text[slice(*self._source.front_matter)] if self._source.front_matter else ""

    @property
    def end(self) -> Span:
        return Span(len(self.text), len(self.text))

    @property
    def line_end(self) -> str:
        """The first that the text has, for lines that are added."""
        match = re.search(r"\r\n?|\n", self.text)
        return match[0] if match else "\n"

    def front_matter(self, key: str) -> Value | None:
        """The value of a top-level key."""
        span = self.front_matter_keys.get(key)
        return span and read_value(self.text, span)

    def line_of(self, field: Field) -> int:
        """The line of its value."""
        return field.value.line if field.block else self.line_at(field.span.start)

    def line_at(self, index: int) -> int:
        return len(re.findall(r"\r\n?|\n", self.text[:index])) + 1

    def edited(self, edits: Iterable[Edit]) -> str:
        """The text with each span replaced, and no other change. A newline in an edit becomes the file's own."""
        return edited(self.text, [(span, text.replace("\n", self.line_end)) for span, text in edits])

    @functools.cached_property
    def front_matter_keys(self) -> dict[str, Span]:
        return read_keys(self.text, self._source.front_matter) if self._source.front_matter else {}

    def _front_matter_field(self, key: str) -> Field | None:
        name = field_name(key)
        value = self.front_matter(key) if name not in (None, FieldName.OTHER, FieldName.APPLIES_TO) else None
        if name is None or value is None or isinstance(value.data, dict):
            return None
        items = value.data if isinstance(value.data, list) else [value.data]
        text = ", ".join(item for item in items if isinstance(item, str))
        return Field(name, parse_line(key), parse_line(text), None, None, value.span)

    def _front_matter_relations(self) -> Iterator[Field]:
        """An entry such as {type: superseded-by, target: ADR-0002} reads as that field."""
        for span in self.front_matter_keys.values():
            data = read_value(self.text, span).data if "target" in self.text[slice(*span)] else []
            for entry in data if isinstance(data, list) else [data]:
                if not isinstance(entry, dict) or not isinstance(entry.get("target"), str):
                    continue
                label, value = parse_line(str(entry.get("type") or entry.get("kind"))), parse_line(entry["target"])
                name = field_name(label.text)
                if name in (FieldName.SUPERSEDES, FieldName.SUPERSEDED_BY) and any(map(str.isdigit, entry["target"])):
                    yield Field(name, label, value, None, None, span)


def parse(data: bytes) -> Document:
    """Several readers ask about each file, so the result is kept: of many small files, and of a few large ones."""
    return _parse_small(data) if len(data) < _SMALL_FILE else _parse_large(data)


def _parse(data: bytes) -> Document:
    return Document(decode(data))


_parse_small = functools.lru_cache(2048)(_parse)
_parse_large = functools.lru_cache(8)(_parse)


def parse_line(markdown: str) -> Inline:
    """Markdown that stands outside any document, such as a value in front matter."""
    return parse_blocks(CommonMark("# " + " ".join(markdown.split())))[0].inline


def find_links(data: bytes, is_wanted: Callable[[str], bool]) -> list[Link]:
    """The links with a wanted target. The file is parsed only if a quick search shows that there may be one."""
    targets = set(re.findall(_POSSIBLE_LINK, decode(data)))
    if "" not in targets and not any(map(is_wanted, targets)):
        return []
    return [link for link in parse(data).links if is_wanted(link.target)]


def find_wiki_links(data: bytes) -> list[str]:
    """The pages of its [[wiki]] links. A file that cannot have any is not parsed."""
    blocks = parse(data).all_blocks if re.search(r"\[\\?\[", decode(data)) else []
    return [name for block in blocks if not block.is_literal for name in block.inline.wiki_links]


def escape_text(text: str) -> str:
    """Plain text as one line of Markdown. It escapes little, since people also read the source."""
    return re.sub(_MARKUP, r"\\\g<0>", text)


def escape_code_names(typed: str) -> str:
    """Markdown in which a name such as Vec<String>, __init__.py or a*b reads as it was typed."""
    parts = re.split(_CODE_OR_ADDRESS, typed)
    parts[::2] = [re.sub(_MARKUP_IN_NAMES, lambda markup: escape_text(markup[0]), text) for text in parts[::2]]
    return "".join(parts)


def as_one_line(typed: str) -> str:
    """Words from the command line as Markdown. Code, bold text and links stay as they are, and the rest is text."""
    parts = re.split(_MEANT_AS_MARKUP, " ".join(typed.encode(errors="replace").decode().split()))
    return "".join(part if index % 2 else escape_text(part) for index, part in enumerate(parts))
