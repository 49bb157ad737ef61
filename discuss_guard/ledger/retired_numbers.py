"""The decisions' numbers that links still name, although the files are gone."""

import functools
from collections.abc import Iterable

from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.document import find_links, find_wiki_links
from discuss_guard.markdown.links import possible_paths


def linked_names_in(folder: str, context: CheckContext, sources: Iterable[str]) -> set[str]:
    """The names in the folder that the files at `sources` link to, whether or not they exist."""
    folder = f"{folder}/"
    paths: set[str] = set()
    for source in sources:
        data = context.data(source)
        targets = [link.target for link in find_links(data, functools.partial(_leads_into, folder, source))]
        paths.update(possible_paths(source, target)[0] for target in targets)
        for page in find_wiki_links(data) if source.startswith(folder) else ():
            paths.add(f"{folder}decisions/{page.removesuffix('.md').removeprefix('decisions/')}.md")
    return {path.removeprefix(folder) for path in paths if ".." not in path.removeprefix(folder).split("/")}


def _leads_into(folder: str, source: str, target: str) -> bool:
    return any(path.startswith(folder) for path in possible_paths(source, target)[:1])
