"""Rewrites Markdown as people type it into the CommonMark that they meant. Lines keep their numbers and their ends."""

import re

INVISIBLE = "\u200b"
"""A zero-width space, which we put where the parser needs a character that is neither a space nor punctuation."""

# The parser's own option for front matter would also swallow what stands between two rules further down.
_FRONT_MATTER = r"(?s)\A\s*(---|\+\+\+)[ \t]*\n(?:#[^\n]*\n)*[\w\"'-]+ *[:=].*?\n(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
# CommonMark wants <> around a target with spaces, and people leave them out. The file extension tells it from prose.
_TARGET_WITH_SPACES = (
    r"\]\(([^()<>\n ]{1,200} [^()<>\n]{0,200}\.(?i:md|markdown|txt|pdf|png|jpe?g|svg)(?:#[^()<>\n]{0,200})?)\)"
)
# In CommonMark, such a line hides all Markdown up to the next blank line.
_HTML_LINE = r"(?im)^ {0,3}</?(?!pre\b|script\b|style\b)[a-z][a-z0-9]*(?=[\s/>]).*"
_HEADING_WITHOUT_SPACE = r"(?m)^(#{2,6}(?=[^\s#])|#(?=[^\0-~]))"
_BOLD_BEFORE_LETTER = r"(\*\*[^*\n]{0,200}[^\w\s*])(?=\*\*\w)"  # **D1：**使用
_NUMBER_WITHOUT_SPACE = r"(?m)^( {0,3})[(（]?(\d{1,3})(?:[、．）]|[.)](?=[^\0-~]))"  # 1、甲
_BULLET_WITHOUT_SPACE = r"(?m)^( *)(?:[•·・●]|-(?=[^\0-~]))"


def as_commonmark(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = without_front_matter(text)
    if not text.isascii():
        text = text.replace("\xa0", " ").replace("\u3000", " ")
        text = re.sub(_NUMBER_WITHOUT_SPACE, r"\1\2. ", text)
        text = re.sub(_BULLET_WITHOUT_SPACE, r"\1- ", text)
    if "**" in text:
        text = re.sub(_BOLD_BEFORE_LETTER, rf"\1{INVISIBLE}", text)
    if "<" in text:
        text = re.sub(_HTML_LINE, _as_text_or_blank, text)
    if "](" in text:
        text = re.sub(_TARGET_WITH_SPACES, r"](<\1>)", text)
    return re.sub(_HEADING_WITHOUT_SPACE, r"\1 ", text)


def without_front_matter(text: str) -> str:
    """The text with blank lines in place of its front matter."""
    if not text.lstrip().startswith(("---", "+++")):
        return text
    return re.sub(_FRONT_MATTER, lambda match: "\n" * match[0].count("\n"), text)


def _as_text_or_blank(html_line: re.Match[str]) -> str:
    """A line with only tags becomes blank. One with words or a link becomes ordinary text."""
    line = html_line[0]
    outside_tags = re.sub(r"(?i)<summary>[^<]*|<[^<>]*>", "", line)
    if outside_tags.strip() or re.search(r"(?i)\s(?:href|src)\s*=", line):
        return INVISIBLE + line
    return ""
