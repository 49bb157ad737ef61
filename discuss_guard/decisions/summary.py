"""Reads from the workspace's decisions which files they are about."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from discuss_guard.decisions.applies import Applicability, Coverage, Pattern
from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.decisions.file_mentions import declared_globs, may_declare, named_files
from discuss_guard.decisions.ids import numbered_names
from discuss_guard.errors import GuardError
from discuss_guard.text.encoding import decode

_NOT_LITERAL_IN_GLOB = r"\[.*\]|\\.|[*?/!]|^!?\./"
_AROUND_A_FILE_NAME = r"[/`<>:#\s]|\]\(|\)(?!\S*[/`])"
_MANY_NAMES = 50


class BadPattern(GuardError):
    """The message says what is wrong with the pattern, and how to write it."""


def applicability_for(decisions: Decisions, paths: Iterable[str]) -> Applicability:
    """Ask the result only about these paths: decisions that cannot apply to one of them are not parsed."""
    # Of a name with spaces, the last word is enough to rule out most decisions.
    names = {path.rpartition("/")[2].rpartition(" ")[2] for path in paths}
    coverages: dict[str, Coverage | None] = {}

    def coverage_at(path: str) -> Coverage | None:
        if path not in coverages:
            decision = decisions.get(path)
            coverages[path] = decision and coverage_of(decision, decisions)
        return coverages[path]

    def may_apply(text: str) -> bool:
        may_name = ("`" in text or "]" in text) and _has_any_name(text, names)
        return may_name or may_declare(text)

    candidates = filter(None, map(coverage_at, _decisions_whose_text(decisions, may_apply)))
    return Applicability(decisions.paths, adr_by_number(decisions), record_folders(decisions), candidates, coverage_at)


def coverage_of(decision: Decision, decisions: Decisions, known: Mapping[str, Pattern] = {}) -> Coverage:
    """A bad pattern is left out. `known` patterns are not translated again."""
    patterns = []
    for _, glob in declared_globs(decision.document):
        try:
            patterns.append(known.get(glob) or translate(glob))
        except BadPattern:
            continue
    folders = tuple(f"{folder}/" for folder in record_folders(decisions))
    named = named_files(decision.document, decision.path, is_record=lambda path: path.startswith(folders))
    successors = decisions.successors(decision)
    return Coverage(decision.path, decision.is_in_force, successors, decision.recency, patterns, named)


def translate(glob: str) -> Pattern:
    """Turns a pattern as in .gitignore into a regular expression, or raises `BadPattern`."""
    if re.search(r"(?<!\\)\{.*,.*\}", glob):
        raise BadPattern("it has braces, which .gitignore does not know. Give one pattern for each choice.")
    if re.search(r"\\\w", glob):
        raise BadPattern("it has a backslash. Write paths with /.")
    if ".." in glob.split("/") or glob.count("[") > glob.count("]"):
        raise BadPattern("no path from the workspace can fit it. Write it as in .gitignore.")
    from pathspec.util import lookup_pattern  # it takes 30 ms to import

    try:
        pattern = lookup_pattern("gitignore")(re.sub(r"^(!?)\./", r"\1/", glob))
    except (ValueError, re.error):
        raise BadPattern("it is not valid. Write it as in .gitignore.") from None
    expression = getattr(pattern, "regex", None)
    if expression is None:
        raise BadPattern("it is blank, or a comment. Write it as in .gitignore.")
    needed_text = max(re.split(_NOT_LITERAL_IN_GLOB, glob.strip()), key=len)
    return glob, needed_text, expression.pattern, bool(pattern.include)


def bad_patterns(decisions: Decisions) -> list[str]:
    """A message for each, with its file and line."""
    messages = []
    for decision in filter(None, map(decisions.get, _decisions_whose_text(decisions, may_declare))):
        for line, glob in declared_globs(decision.document):
            try:
                translate(glob)
            except BadPattern as error:
                messages.append(f"{decision.path}:{line}: the pattern {glob} is left out: {error}")
    return messages


def adr_by_number(decisions: Decisions) -> dict[str, str]:
    """The ADR that each id means. An id that two have means none."""
    adrs = numbered_names(decisions.files.adr_paths)
    adrs += [name for name in numbered_names(decisions.paths) if name.prefix.lower().startswith("adr")]
    number_by_path = {adr.name: adr.numbers.start for adr in adrs}
    counts = Counter(number_by_path.values())
    return {str(number): path for path, number in number_by_path.items() if counts[number] == 1}


def record_folders(decisions: Decisions) -> list[str]:
    return [decisions.root, *decisions.config.adr_dirs]


def _decisions_whose_text(decisions: Decisions, is_wanted: Callable[[str], bool]) -> list[str]:
    contents = {path: decisions.files.content(path) for path in decisions.paths}
    return [path for path, content in contents.items() if content and is_wanted(decode(content.data or b""))]


def _has_any_name(text: str, names: set[str]) -> bool:
    """For many names, listing the text's words is quicker than a search for each."""
    if "%" in text:
        return True  # a link may have the name percent-encoded
    if len(names) < _MANY_NAMES:
        return any(name in text for name in names)
    words = re.split(_AROUND_A_FILE_NAME, text)
    return not names.isdisjoint(words)
