import posixpath
import re
from collections.abc import Iterator

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.link_suggestions import corrected_link, files_like, suggest_target
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.markdown.document import find_links
from discuss_guard.markdown.inline import Link
from discuss_guard.markdown.links import folders_above, possible_paths
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.rules.common_fixes import stage_records
from discuss_guard.rules.finding import Finding, Fix, Rule
from discuss_guard.text.wording import shorten
from discuss_guard.workspace.config import Severity
from discuss_guard.workspace.files import FileKind

# An absolute path, a template's blank, or prose that only looks like a link: "handlers[kind](event)".
_NOT_A_RELATIVE_PATH = r"^[/\\~]|[{}*]|\.\.\.|…|^[^./\\]*$"


def check(discussion: Discussion) -> Iterator[Finding]:
    files = discussion.files
    decisions = {name: file for name, file in files.records_of(FileKind.DECISION).items() if _is_markdown(name)}
    for name, file in {files.outline_name: files.outline, **decisions}.items():
        source = f"{discussion.path}/{name}"
        for link in _broken_links(discussion.context, source, file.data):
            linked = possible_paths(source, link.target)[0].removeprefix(f"{discussion.path}/")
            if linked in discussion.unstaged.records:
                fix = stage_records(discussion, [linked])
            else:
                fix = _fix(discussion.context, source, link.target, suggest_target(discussion, source, link.target))
            yield _finding(discussion, source, link, fix)


def check_change(change: WorkspaceChange) -> Iterator[Finding]:
    """The links that a change breaks: in the ADRs that it touches, and wherever it takes away their file."""
    context = change.context
    gone = {*context.moves, *(folder for path in context.moves for folder in folders_above(path))}
    sources = [path for path in context.document_paths if _is_checked(path, context)] if gone else change.checked_adrs
    checked_adrs = set(change.checked_adrs)
    for source in filter(_is_markdown, sources):
        if source in checked_adrs:
            links = _newly_broken_links(change, source)
        else:
            links = _broken_links(context, source, context.data(source), among=gone)
        for link in links:
            alike = files_like(posixpath.basename(possible_paths(source, link.target)[0]), context.files.adr_paths)
            suggestion = alike[0] if len(alike) == 1 else None
            yield _finding(change, source, link, _fix(context, source, link.target, suggestion))


def _is_checked(path: str, context: CheckContext) -> bool:
    """True for an ADR, and for an outline or a decision of a discussion."""
    owners = context.layout.possible_owners(path.removeprefix(f"{context.root}/"))
    is_note = all(owner.kind == FileKind.NOTE for owner in owners)
    return path in context.files.adr_paths or (not is_note and context.decisions.key_of(path) is not None)


def _is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def _newly_broken_links(change: WorkspaceChange, adr: str) -> list[Link]:
    links = _broken_links(change.context, adr, change.context.data(adr))
    old_path = change.earlier_path(adr) if links and not change.every_adr else None
    if old_path is None:
        return links
    old_targets = {link.target for link in _broken_links(change.earlier, old_path, change.earlier.data(old_path))}
    return [link for link in links if link.target not in old_targets]


def _broken_links(context: CheckContext, source: str, data: bytes | None, among: set[str] | None = None) -> list[Link]:
    """With `among`, only those to one of these paths."""

    def is_broken(target: str) -> bool:
        paths = [] if re.search(_NOT_A_RELATIVE_PATH, target) else possible_paths(source, target)
        is_wanted = bool(paths) and (among is None or not among.isdisjoint(paths))
        return is_wanted and not any(map(context.files.exists, paths))

    return list(dict.fromkeys(find_links(data or b"", is_broken)))


def _finding(about: Discussion | WorkspaceChange, source: str, link: Link, fix: Fix) -> Finding:
    message = f"The link to {shorten(link.target, 200)} leads to no file."
    return Finding(RULE, about, source, link.line, message, [fix], subject=link.target)


def _fix(context: CheckContext, source: str, target: str, suggestion: str | None) -> Fix:
    """Proposes the file's new path if git knows that it moved, and otherwise the `suggestion`."""
    path = next(filter(None, map(context.moves.get, possible_paths(source, target))), suggestion)
    if path is None:
        return Fix("Write that file, or correct or remove the link")
    return Fix(f"Change the link to {corrected_link(source, target, path)}")


RULE = Rule(
    "broken-link",
    "A relative link in an outline or a decision leads to no file.",
    Severity.WARNING,
    check,
    check_change=check_change,
)
