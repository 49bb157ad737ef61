"""The decisions' numbers that links still name, although the files are gone."""

from collections.abc import Iterable

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import find_links, find_wiki_links
from discuss_guard.markdown.links import possible_paths


def linked_names(discussion: Discussion, sources: Iterable[str]) -> set[str]:
    """The names in the discussion's folder that the files at `sources` link to, whether or not they exist."""
    names = set()
    for source in sources:
        content = discussion.context.files.content(source)
        if content and content.data:
            names |= _names_linked_from(source, content.data, f"{discussion.path}/")
    return names


def _names_linked_from(source: str, data: bytes, folder: str) -> set[str]:
    def names_for(target: str) -> list[str]:
        return [path.removeprefix(folder) for path in possible_paths(source, target)[:1] if path.startswith(folder)]

    names = {
        name for link in find_links(data, lambda target: bool(names_for(target))) for name in names_for(link.target)
    }
    if source.startswith(folder):
        pages = [page.removesuffix(".md") for page in find_wiki_links(data)]
        names.update(f"decisions/{page.removeprefix('decisions/')}.md" for page in pages if ".." not in page)
    return names
