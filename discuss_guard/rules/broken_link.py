import functools
import posixpath
import re
from collections.abc import Iterator

from discuss_guard.documents.links import possible_paths, relative_link
from discuss_guard.documents.markdown import find_links
from discuss_guard.documents.numbering import numbered_names, parse_name
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.files import FileKind
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.model.fixes import Fix, Stage
from discuss_guard.text.wording import shorten

# An absolute path, a template's blank, or prose that only looks like a link: "handlers[kind](event)".
_NOT_A_RELATIVE_PATH = r"^[/\\~]|[{}*]|\.\.\.|…|^[^./\\]*$"


def check(discussion: Discussion) -> Iterator[Finding]:
    documents = {discussion.files.outline_name: discussion.files.outline}
    for name, file in discussion.files.records_of(FileKind.DECISION).items():
        if name.lower().endswith((".md", ".markdown")):
            documents[name] = file
    for name, file in documents.items():
        source = f"{discussion.path}/{name}"
        broken = find_links(file.data or b"", functools.partial(_is_broken, discussion, source))
        for link in dict.fromkeys(broken):
            message = f"The link to {shorten(link.target, 200)} leads to no file."
            fixes = [_fix(discussion, source, link.target)]
            yield Finding(RULE, discussion, source, link.line, message, fixes, subject=link.target)


def _is_broken(discussion: Discussion, source: str, target: str) -> bool:
    if re.search(_NOT_A_RELATIVE_PATH, target):
        return False
    paths = possible_paths(source, target)
    return bool(paths) and not any(map(discussion.context.files.exists, paths))


def _fix(discussion: Discussion, source: str, target: str) -> Fix:
    path = possible_paths(source, target)[0]
    if path.removeprefix(f"{discussion.path}/") in discussion.unstaged.records:
        return Fix("Add the file to the commit", Stage((path,)))
    suggestion = _suggest_target(discussion, target, posixpath.basename(path))
    if suggestion is None:
        return Fix("Write that file, or correct or remove the link")
    _, hash_sign, anchor = target.partition("#")
    return Fix(f"Change the link to {relative_link(source, suggestion)}{hash_sign}{anchor}")


def _suggest_target(discussion: Discussion, target: str, base: str) -> str | None:
    """The one file that fits, trying the closest kind of fit first."""
    context = discussion.context
    from_workspace = possible_paths("./.", target)[0]
    if not from_workspace.startswith("..") and context.files.exists(from_workspace):
        return from_workspace
    same_name = [name for name in context.files.paths_under_root if posixpath.basename(name).lower() == base.lower()]
    wanted = parse_name(base)
    decisions = {f"{discussion.key}/{file.name}": file for file in numbered_names(discussion.files.records)}
    for fits in (
        [name for name in same_name if name.startswith(f"{discussion.key}/")],
        [name for name, file in decisions.items() if wanted and file.rest == wanted.rest != ".md"],
        [name for name, file in decisions.items() if wanted and file.numbers == wanted.numbers],
        same_name,
    ):
        if fits:
            return f"{context.root}/{fits[0]}" if len(fits) == 1 else None
    return None


RULE = Rule("broken-link", "A relative link in an outline or a decision leads to no file.", Severity.WARNING, check)
