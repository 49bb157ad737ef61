"""Makes each decision's summary."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from discuss_guard.decisions.applies import Applicability
from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.decisions.citations import Citations
from discuss_guard.decisions.file_mentions import named_files
from discuss_guard.decisions.ids import DecisionId, numbered_names
from discuss_guard.decisions.pattern_match import Pattern
from discuss_guard.decisions.patterns import read_patterns
from discuss_guard.decisions.reason import reason_of, statement_of
from discuss_guard.decisions.status import Status
from discuss_guard.decisions.summary import Summary
from discuss_guard.markdown.fields import FieldName, mentions_field
from discuss_guard.text.wording import shorten

_AROUND_A_FILE_NAME = r"[/`<>:#\s]|\]\(|\)(?!\S*[/`])"
_MANY_NAMES = 50
_MAX_DECIDED = 300


def applicability_for(decisions: Decisions, paths: Iterable[str]) -> Applicability:
    """Ask the result only about these paths: decisions that cannot apply to one of them are not parsed."""
    # Of a name with spaces, the last word is enough to rule out most decisions.
    names = {path.rpartition("/")[2].rpartition(" ")[2] for path in paths}

    @functools.cache
    def summary_of(path: str) -> Summary | None:
        decision = decisions.get(path)
        return summarize(decision) if decision else None

    def may_apply(text: str) -> bool:
        may_name = ("`" in text or "]" in text) and _has_any_name(text, names)
        return may_name or _may_declare(text)

    candidates = filter(None, (summary_of(decision.path) for decision in decisions.whose_text(may_apply)))
    citations = Citations(decisions.paths, adr_by_number(decisions))
    return Applicability(citations, decisions.folders, candidates, summary_of)


def summarize(decision: Decision, known: Mapping[str, list[Pattern]] = {}) -> Summary:
    """A `known` glob is not translated again, which can spare importing pathspec."""
    decisions, document, text = decision.catalog, decision.document, decision.text
    id = DecisionId.of(decision.path, in_discussion=decision.discussion is not None)
    folders = tuple(f"{folder}/" for folder in decisions.folders)
    patterns = read_patterns(document, known)
    has_ended_quote = any(quote.is_superseded for quote in decision.quotes)
    statement, decided = _statement_and_line(decision)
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
        statement=statement,
        reason=None if has_ended_quote and decision.is_in_force else reason_of(document),  # it may be the ended one's
        globs=patterns.globs,
        translations=patterns.translations,
        pattern_problems=[f"{decision.path}:{line}: {message}" for line, message in patterns.problems],
        named=named_files(document, decision.path, is_record=lambda path: path.startswith(folders)),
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


def _may_declare(text: str) -> bool:
    """adrkit's key for patterns is "affects"."""
    return mentions_field(text, FieldName.APPLIES_TO) or "affects" in text


def _has_any_name(text: str, names: set[str]) -> bool:
    """For many names, listing the text's words is quicker than a search for each."""
    if "%" in text:
        return True  # a link may have the name percent-encoded
    if len(names) < _MANY_NAMES:
        return any(name in text for name in names)
    words = re.split(_AROUND_A_FILE_NAME, text)
    return not names.isdisjoint(words)
