"""The files that a decision names, in inline code and in links."""

import re
from collections.abc import Callable

from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.inline import Inline, Style
from discuss_guard.markdown.links import percent_decoded, possible_paths

_MAX_NAMED_FILES = 10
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


def named_files(document: Document, source: str, is_record: Callable[[str], bool]) -> list[str]:
    """The paths, or tails of paths, in its inline code and links. There are none if it names too many files."""
    declared = set(declared_globs(document))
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
