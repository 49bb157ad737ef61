"""Rewrites Markdown as people type it into the CommonMark that they meant.

No line is added or removed, and nothing changes after the last word of a line. So a position stays valid if it is
counted from its line's end.
"""

import re

INVISIBLE = "\u200b"
"""A zero-width space, which we put where the parser needs a character that is neither a space nor punctuation."""
LINK_ATTRIBUTE = r"(?i:\s(?:href|src)\s*=)"

# The parser's own option for front matter would also swallow what stands between two rules further down.
_FRONT_MATTER = r"(?s)\A\s*(---|\+\+\+)[ \t]*\n(?:#[^\n]*\n)*[\w\"'-]+ *[:=].*?\n(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
# CommonMark wants <> around a target with spaces, and people leave them out. The file extension tells it from prose.
_TARGET_WITH_SPACES = r"""(?x) \]\( (
    [^()<>\n\ ]{1,200} \  (?: [^()<>\n] | \([^()<>\n]{0,50}\) ){0,200}
    \.(?i:md|markdown|txt|pdf|png|jpe?g|gif|webp|svg) (?:\#[^()<>\n]{0,200})?
) \)"""
_TAG = r"</?(?!pre\b|script\b|style\b)[a-z][a-z0-9-]*(?=[\s/>])"
# In CommonMark, lines that start with a tag hide all Markdown up to the next blank line.
_HTML_LINES = rf"(?im)^ {{0,3}}{_TAG}.*(?:\n[ \t]*{_TAG}.*)*"
_NON_ASCII = r"[^\0-~]"
_START_OF_TEXT = rf"(?={_NON_ASCII}|[A-Z][A-Za-z])"
_HEADING_WITHOUT_SPACE = rf"(?m)^(#{{2,6}}(?=[^\s#])|#(?={_NON_ASCII}))"
_INDENTED_LIST_UNDER_HEADING = r"(?m)^#.*\n+(\t| {4})[-*+] .*(?:\n\1.*)*"
_BOLD_THAT_CANNOT_END = (
    r"(?m)\*\*[^*\n]{0,200}[^\w\s*](?=\*\*\w)|^\*\*\w[^*\n]{0,200} (?=\*\*)"  # **D1：**甲, **D1: **a
)
_PLAIN_ID = r"(?m)^D\d{1,3}(?= ?[:：])"
_NONSTANDARD_NUMBER = rf"""(?mx) ^(\ {{0,3}}) (?:
      [(（]? \d{{1,3}} [、．）]                 # 1、 （1）
    | [(（]? \d{{1,3}} [.)] {_START_OF_TEXT}  # 1.Use
    | \(\d{{1,3}}\) \                         # (1) Use
    | [①-⑳]
)"""
_NONSTANDARD_BULLET = rf"""(?mx) ^(\ *) (?:
      [•·・●○▪■◦－] | –(?=\ )
    | -(?={_NON_ASCII}) | ^-{_START_OF_TEXT}  # an indented -Xmx is a flag on a wrapped line
    | \*(?={_NON_ASCII}) (?!.*\*)             # unless it opens emphasis
)"""


def as_commonmark(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = without_front_matter(text)
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    text = re.sub(_HEADING_WITHOUT_SPACE, r"\1 ", text)
    text = re.sub(_NONSTANDARD_NUMBER, r"\g<1>1. ", text)
    text = re.sub(_NONSTANDARD_BULLET, r"\1- ", text)
    if "\n\t" in text or "\n    " in text:
        text = re.sub(_INDENTED_LIST_UNDER_HEADING, _without_indent, text)
    if "\nD" in text:
        text = re.sub(_PLAIN_ID, r"**\g<0>**", text)
    if "**" in text:
        text = re.sub(_BOLD_THAT_CANNOT_END, rf"\g<0>{INVISIBLE}", text)
    if "<" in text:
        text = re.sub(_HTML_LINES, _as_markdown_lines, text)
    if "](" in text:
        text = re.sub(_TARGET_WITH_SPACES, r"](<\1>)", text)
    return text


def without_front_matter(text: str) -> str:
    """The text with blank lines in place of its front matter."""
    if not text.lstrip().startswith(("---", "+++")):
        return text
    return re.sub(_FRONT_MATTER, lambda match: "\n" * match[0].count("\n"), text)


def _without_indent(indented: re.Match[str]) -> str:
    return indented[0].replace(f"\n{indented[1]}", "\n")


def _as_markdown_lines(html: re.Match[str]) -> str:
    return "\n".join(_as_markdown(line.lstrip()) for line in html[0].split("\n"))


def _as_markdown(html_line: str) -> str:
    """A heading, ordinary text, or a blank line if it has neither words nor a link."""
    heading = re.match(r"(?i)<h([1-6])\b", html_line)
    if heading:
        return f"{'#' * int(heading[1])} {html_line}"
    outside_tags = re.sub(r"(?i)<summary>[^<]*|<[^<>]*>", "", html_line)
    if outside_tags.strip() or re.search(rf"{LINK_ATTRIBUTE}|\]\(", html_line):
        return INVISIBLE + html_line
    return ""
