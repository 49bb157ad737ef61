"""The git clock at one revision. Nothing here looks at the working tree or the wall clock."""

import posixpath

from discuss_guard.clocks.past import Past, changed_since
from discuss_guard.clocks.paste import shell_for
from discuss_guard.clocks.survey import Query, Survey, no_root
from discuss_guard.core.config import Config
from discuss_guard.core.discussion import Discussion, Setting
from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.replay import Event, World
from discuss_guard.core.state import OUTLINE
from discuss_guard.sources.git import Git
from discuss_guard.sources.history import commit_time
from discuss_guard.sources.site import Site
from discuss_guard.sources.tree import SYMLINK, Tree
from discuss_guard.sources.workspace import find_top


def survey_commit(query: Query, events: list[Event] | None = None) -> Survey:
    git = Git(find_top(query.start))
    tip = git.require_commit(query.rev) if query.rev else git.head()
    base = query.base and git.require_commit(query.base)
    tree = Tree(git, tip)
    site = tree.find_site(query.start)
    if site is None or tip is None:
        raise no_root(site, "is committed here or above")
    config = site.config().with_threshold(query.threshold)
    layout = Layout(config)
    past = Past(git, site, layout, tip)
    world = past.world(events)
    survey = survey_world(world, tree, site, config, layout, commit_time(git, tip), "commits")
    return survey._replace(changed=changed_since(past.at_merge_base(base), world.sights())) if base else survey


def survey_world(world: World, tree: Tree, site: Site, config: Config, layout: Layout, now: float, sees: str) -> Survey:
    """The discussions of `world`, whose files are those of `tree`."""
    root = site.prefix + site.root
    blobs = tree.files(root)
    if root in blobs:
        raise GuardError(f"{site.root} is a symlink or a submodule to git. Set `root` to the real folder, or use -C.")
    if not blobs:
        raise no_root(site, "is committed" if sees == "commits" else "is in the index")
    files = {path.removeprefix(f"{root}/"): blob for path, blob in blobs.items()}

    def exists(path: str) -> bool:
        full = posixpath.normpath(site.prefix + path)
        return full in blobs or tree.exists(full)

    setting = Setting(site.root, config, layout, now, shell_for(site, sees), files, exists)
    tracks = {key: world.tracks[key] for key in layout.guarded(world.tracks)}
    links = sorted(name for name, blob in files.items() if blob.mode == SYMLINK)
    return Survey(
        site,
        {key: Discussion(key, track.sight, track.state, setting) for key, track in tracks.items()},
        cut={key for key, track in tracks.items() if track.is_cut},
        notes=[
            f"{site.root}/{name} is skipped: git holds it as a symlink."
            for name in links
            if any(kind == OUTLINE for _, _, kind in layout.homes(name))
        ],
    )
