"""A relative link leads to no file."""

import functools
import posixpath
import re
from collections.abc import Iterator

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Problem, Remedy
from discuss_guard.core.links import candidates, relative_link
from discuss_guard.core.markdown import find_links
from discuss_guard.core.numbering import numbered
from discuss_guard.core.state import DECISIONS
from discuss_guard.core.wording import shorten

# An absolute path, a template's blank, or prose that only looks like a link: "handlers[kind](event)".
_NOT_A_RELATIVE_PATH = r"^[/\\~]|[{}*]|\.\.\.|…|^[^./\\]*$"


def check(discussion: Discussion) -> Iterator[Problem]:
    sight = discussion.sight
    documents = {sight.outline_name: sight.outline}
    for name, file in sight.records.items():
        if file.kind == DECISIONS and name.lower().endswith((".md", ".markdown")):
            documents[name] = file
    for name, file in documents.items():
        source = f"{discussion.path}/{name}"
        for link in dict.fromkeys(find_links(file.data or b"", functools.partial(_is_broken, discussion, source))):
            message = f"The link to {shorten(link.target, 200)} leads to no file."
            yield Problem(source, link.line, message, [_remedy(discussion, source, link.target)])


def _is_broken(discussion: Discussion, source: str, target: str) -> bool:
    paths = [] if re.search(_NOT_A_RELATIVE_PATH, target) else candidates(source, target)
    return bool(paths) and not any(map(discussion.setting.exists, paths))


def _remedy(discussion: Discussion, source: str, target: str) -> Remedy:
    path = candidates(source, target)[0]
    if path.removeprefix(f"{discussion.path}/") in discussion.unstaged:
        return Remedy("Add the file to the commit", discussion.setting.shell.add(path))
    meant = _meant(discussion, target, posixpath.basename(path))
    if meant is None:
        return Remedy("Write that file, or correct or remove the link")
    anchor = "".join(target.partition("#")[1:])
    return Remedy(f"Change the link to {relative_link(source, meant)}{anchor}")


def _meant(discussion: Discussion, target: str, base: str) -> str | None:
    """The one file that fits, trying the closest kind of fit first."""
    setting = discussion.setting
    from_workspace = candidates("./.", target)[0]
    if not from_workspace.startswith("..") and setting.exists(from_workspace):
        return from_workspace
    same_name = [name for name in setting.files if posixpath.basename(name).lower() == base.lower()]
    wanted = numbered(base)
    decisions = {f"{discussion.key}/{name}": file for name in discussion.sight.records if (file := numbered(name))}
    for fits in (
        [name for name in same_name if name.startswith(f"{discussion.key}/")],
        [name for name, file in decisions.items() if wanted and file.rest == wanted.rest != ".md"],
        [name for name, file in decisions.items() if wanted and file.numbers == wanted.numbers],
        same_name,
    ):
        if fits:
            return f"{setting.root}/{fits[0]}" if len(fits) == 1 else None
    return None
