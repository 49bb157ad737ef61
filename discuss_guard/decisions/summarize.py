"""Makes each decision's summary."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from discuss_guard.decisions.applies import Applicability
from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.decisions.citations import Citations
from discuss_guard.decisions.ids import DecisionId, numbered_names
from discuss_guard.decisions.pattern_match import Pattern
from discuss_guard.decisions.patterns import read_patterns
from discuss_guard.decisions.reason import dated_lines, reason_of, statement_of
from discuss_guard.decisions.status import Status
from discuss_guard.decisions.summary import Summary
from discuss_guard.markdown.fields import FieldName, mentions_field
from discuss_guard.markdown.inline import Style
from discuss_guard.markdown.links import percent_decoded, possible_paths
from discuss_guard.text.wording import shorten

_MANY_NAMES = 500
_MAX_DECIDED = 300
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


def applicability_for(decisions: Decisions, paths: Iterable[str]) -> Applicability:
    """Ask the result only about these paths: decisions that cannot apply to one of them are not parsed."""
    # Of a name with spaces, the last word is enough to rule out most decisions.
    names = {path.rpartition("/")[2].rpartition(" ")[2] for path in paths}

    @functools.cache
    def summary_of(path: str) -> Summary | None:
        decision = decisions.get(path)
        return summarize(decision) if decision else None

    def may_apply(text: str) -> bool:
        # A link may have the name percent-encoded. To search for many names takes longer than to parse.
        has_name = "%" in text or len(names) > _MANY_NAMES or any(name in text for name in names)
        may_name = has_name and ("`" in text or "]" in text)
        return may_name or mentions_field(text, FieldName.APPLIES_TO) or "affects" in text

    candidates = filter(None, (summary_of(decision.path) for decision in decisions.whose_text(may_apply)))
    citations = Citations(decisions.paths, adr_by_number(decisions))
    return Applicability(citations, decisions.folders, candidates, summary_of)


def summarize(decision: Decision, known: Mapping[str, list[Pattern]] = {}) -> Summary:
    """A `known` glob is not translated again, which can spare importing pathspec."""
    decisions, document, text = decision.catalog, decision.document, decision.text
    id = DecisionId.of(decision.path, in_discussion=decision.discussion is not None)
    patterns = read_patterns(document, known)
    has_ended_quote = any(quote.is_superseded for quote in decision.quotes)
    statement, decided = _statement_and_line(decision)
    quotes_in_force = [quote.statement for quote in decision.quotes if not quote.is_superseded]
    return Summary(
        path=decision.path,
        discussion=decision.discussion,
        id=str(id) if id else None,
        title=text.title,
        date=text.date,
        recency=decision.recency,
        status=text.status,
        status_text=text.status_text,
        superseded_by=decisions.successor(decision),
        is_in_force=decision.is_in_force,
        successors=decision.all_successors,
        is_partly_superseded=decision.status is Status.PARTLY_SUPERSEDED,
        has_references=bool(text.superseded_by or text.supersedes or text.partly_supersedes or has_ended_quote),
        decided=shorten(decided, _MAX_DECIDED),
        headlines=[shorten(each, _MAX_DECIDED) for each in quotes_in_force or [decision.title_or_name]],
        statement=statement,
        reason=None if has_ended_quote and decision.is_in_force else reason_of(document),  # it may be the ended one's
        remarks=_remarks(decision),
        globs=patterns.globs,
        translations=patterns.translations,
        pattern_problems=[f"{decision.path}:{line}: {message}" for line, message in patterns.problems],
        named=_named_files(decision, patterns.globs),
    )


def _statement_and_line(decision: Decision) -> tuple[str | None, str]:
    """Its statement, unless the title says the same, and the two in one line."""
    title = decision.title_or_name
    quotes = decision.quotes
    statements = [quote.statement.removesuffix(".") for quote in quotes if not quote.is_superseded]
    statement = "; ".join(statements) if quotes else statement_of(decision.document, title)
    if not statement or statement == title.removesuffix("."):
        return None, title
    # The title may name what is superseded, or repeat one of the quotes.
    if any(quote.is_superseded or title in (quote.statement, quote.words) for quote in quotes):
        return statement, statement
    return statement, f"{title} ({statement.removesuffix('.')})"


def _remarks(decision: Decision) -> list[str]:
    in_force = [quote for quote in decision.quotes if not quote.is_superseded]
    remarks = [quote.detail for quote in in_force if quote.detail]
    if len(in_force) == len(decision.quotes):  # otherwise a dated line may be about a superseded quote
        remarks += dated_lines(decision.document)
    return [shorten(remark, _MAX_DECIDED) for remark in remarks]


def count_unscoped(decisions: Decisions) -> int:
    """The decisions in force that have no pattern and name no file."""
    applicability = applicability_for(decisions, paths=[])
    in_force = [each.path for each in decisions.all if each.is_in_force and not applicability.globs_of(each.path)]
    return sum(not summary.named for summary in filter(None, map(applicability.summary_of, in_force)))


def bad_patterns(decisions: Decisions) -> list[str]:
    """A message for each, with its file and line."""
    return applicability_for(decisions, paths=[]).pattern_problems


def adr_by_number(decisions: Decisions) -> dict[str, str]:
    """The ADR that each id means. An id that two have means none."""
    adrs = numbered_names(decisions.files.adr_paths)
    adrs += [name for name in numbered_names(decisions.paths) if name.has_adr_prefix]
    number_by_path = {adr.name: adr.numbers.start for adr in adrs}
    counts = Counter(number_by_path.values())
    return {str(number): path for path, number in number_by_path.items() if counts[number] == 1}


def _named_files(decision: Decision, globs: list[str]) -> list[str]:
    """The paths, or tails of paths, in its inline code and links. There are none if it names too many files."""
    record_folders = tuple(f"{folder}/" for folder in decision.catalog.folders)
    paths = []
    for block in decision.document.all_blocks:
        inline = block.inline
        if inline.marks and not any(re.match(_CONTEXT_HEADING, heading.text) for heading in block.headings[1:]):
            codes = [inline[mark.start : mark.end].text for mark in inline.marks_of(Style.CODE)]
            paths += [_path_in_code(code) for code in codes if code not in globs]
            paths += [_linked_path(decision.path, link.target) for link in inline.links]
    paths = [path for path in dict.fromkeys(paths) if path and not re.search(_NOT_IN_PATH, path)]
    paths = [path for path in paths if not path.startswith(record_folders)]
    paths = [path for path in paths if not re.fullmatch(_NAMED_BY_EVERYTHING, path.rpartition("/")[2])]
    file_names = {path.rpartition("/")[2] for path in paths if "/" in path}
    files = [path for path in paths if re.fullmatch(_SOURCE_FILE, path) and path not in file_names]
    return paths if len(files) <= _MAX_NAMED_FILES else []


def _path_in_code(code: str) -> str:
    """Without a line number or a function's name, as in src/db.py:12. Empty for a command, and after a variable."""
    path = re.sub(_PLACE_IN_FILE, "", code).replace("\\", "/").removeprefix("./").removeprefix("/")
    is_command = len(path.split()) > 1 and not re.fullmatch(_PATH_WITH_SPACES, path)
    return "" if is_command or path.startswith("$") else path


def _linked_path(source: str, target: str) -> str:
    if in_url := re.match(_FILE_IN_URL, target):
        return percent_decoded(in_url[1])
    return next((re.sub(_PLACE_IN_FILE, "", path) for path in possible_paths(source, target)), "")
