import functools
import re
from collections.abc import Iterator

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.link_suggestions import suggest_target
from discuss_guard.markdown.document import find_links
from discuss_guard.markdown.links import possible_paths, relative_link
from discuss_guard.rules.finding import Finding, Fix, Rule, Stage
from discuss_guard.text.wording import shorten
from discuss_guard.workspace.config import Severity
from discuss_guard.workspace.files import FileKind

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
    suggestion = suggest_target(discussion, target)
    if suggestion is None:
        return Fix("Write that file, or correct or remove the link")
    _, hash_sign, anchor = target.partition("#")
    return Fix(f"Change the link to {relative_link(source, suggestion)}{hash_sign}{anchor}")


RULE = Rule("broken-link", "A relative link in an outline or a decision leads to no file.", Severity.WARNING, check)
