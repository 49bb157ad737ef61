"""The brief that the context hook gives when a conversation starts."""

from discuss_guard.decisions.brief import brief_of
from discuss_guard.decisions.summary import Summary
from discuss_guard.hook.context.index import Index
from discuss_guard.sources.config.discovery import find_workspace


def brief_for(folders: list[str]) -> str | None:
    """One brief for the workspaces of the agent's folders. None if it is switched off, or no decision is in force."""
    workspaces = dict.fromkeys(find_workspace(folder, with_adrs=True) for folder in folders)
    indexes = [index for index in map(Index, filter(None, workspaces)) if index.is_brief_on]
    summaries: dict[tuple[str, str], Summary] = {}
    for index in indexes:
        for summary in index.summaries:
            summaries.setdefault((summary.path, summary.decided), summary)  # two checkouts have the same decisions

    def declares_files(summary: Summary) -> bool:
        return any(index.applicability.globs_of(summary.path) for index in indexes)

    return brief_of(summaries.values(), declares_files)
