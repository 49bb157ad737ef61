"""Loads the discussions of one commit. Nothing here looks at the working tree or the wall clock."""

from discuss_guard.check.loaded import CheckOptions, EarlierFiles, LoadedDiscussions, no_root
from discuss_guard.ledger.context import CheckContext, Source
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import Git, GitError, HiddenHistory
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.reader import TreeReader
from discuss_guard.sources.git.tree import Tree
from discuss_guard.text.digest import Content

UNSHALLOW = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."


def load_revision(options: CheckOptions) -> LoadedDiscussions:
    git = Git(find_top(options.start))
    tip = git.require_commit(options.rev) if options.rev else git.head()
    base = git.require_commit(options.base) if options.base else None
    tree = Tree(git, tip)
    workspace = tree.find_workspace(options.start)
    if workspace is None and base:  # the change may delete it
        workspace = Tree(git, base).find_workspace(options.start)
    if workspace is None or tip is None:
        raise no_root(workspace, "is committed here or above")
    reader = open_root(tree, workspace)
    earlier = load_merge_base(git, workspace, tip, base, reader.known_contents) if base else None
    if not reader.paths_under_root and not (earlier and earlier.discussions):
        raise no_root(workspace, "is committed")
    now = git.commit_time(tip)
    config = workspace.config().with_threshold(options.threshold)
    return LoadedDiscussions(
        workspace,
        Source.REVISION,
        CheckContext(workspace.root, config, workspace.layout, now, reader),
        reader.read_all(now),
        earlier=earlier,
        history=History(reader, reader.adr_paths),
        notes=reader.notes(),
    )


def open_root(tree: Tree, workspace: Workspace) -> TreeReader:
    reader = TreeReader(tree, workspace)
    if reader.is_root_a_link:
        raise linked_root(workspace)
    return reader


def linked_root(workspace: Workspace) -> GitError:
    cure = "Set `root` to the real folder, or use -C."
    return GitError(f"{workspace.root} is a symlink or a submodule to git. {cure}")


def load_merge_base(
    git: Git, workspace: Workspace, tip: str | None, base: str, known: dict[str, Content] | None = None
) -> EarlierFiles:
    """The discussions where `tip` forked from `base`. Unrelated histories have no such commit, and so none."""
    base_commit = git.require_commit(base)
    fork = git.ask("merge-base", base_commit, tip) if tip else None
    if fork is None and git.shallow_commits():
        raise HiddenHistory(f"this shallow clone hides the merge base with {base}. {UNSHALLOW}")
    at_fork = TreeReader(Tree(git, fork), workspace, known)
    paths_at_base = () if fork == base_commit else TreeReader(Tree(git, base_commit), workspace).paths_under_root
    return EarlierFiles(at_fork.read_all(mtime=0), at_fork, paths_at_base)
