"""The decisions as a Markdown table, for a team to commit."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.ids import DecisionId
from discuss_guard.decisions.status import Status, status_word
from discuss_guard.reports.markdown import escape


def render_markdown_list(decisions: Iterable[Decision], link_path: Callable[[str], str]) -> str:
    """`link_path` turns a path from the workspace into one from where the table will be."""

    def link(text: str, path: str) -> str:
        return f"[{escape(text)}]({quote(link_path(path), errors='surrogateescape')})"

    lines = ["| Id | Decision | Status |", "|---|---|---|"]
    for decision in decisions:
        title = link(decision.title_or_name, decision.path)
        status = escape(status_word(decision.status, decision.text.status_text) or "")
        if decision.status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED) and decision.all_successors:
            status += " by " + ", ".join(link(path.rpartition("/")[2], path) for path in decision.all_successors)
        if decision.status is Status.PARTLY_SUPERSEDED:
            title += "".join(f"<br>In force: {escape(q.statement)}" for q in decision.quotes if not q.is_superseded)
        lines.append(f"| {escape(_full_id(decision))} | {title} | {status} |")
    return "\n".join(lines)


def _full_id(decision: Decision) -> str:
    """ADR-0004 or KEY/D03. Empty if it has no id."""
    id = DecisionId.of(decision.path, in_discussion=decision.discussion is not None)
    if id is None:
        return ""
    return f"{decision.discussion}/{id}" if decision.discussion else str(id)
