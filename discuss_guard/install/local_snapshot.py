"""Keeps the snapshot out of git, and its thresholds where CI can see them."""

import os

from discuss_guard.core.config import Config
from discuss_guard.core.errors import GuardError
from discuss_guard.core.globs import has_magic
from discuss_guard.core.names import CONFIG, SNAPSHOT
from discuss_guard.core.wording import shell_word
from discuss_guard.install.editors import yaml_edit
from discuss_guard.install.plan import Plan
from discuss_guard.sources.git import Git, GitError
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.workspace import relative


def keep_snapshot_local(plan: Plan) -> None:
    site = open_site(plan.scope.folder)
    _copy_thresholds(plan, site)
    if site.top is None:
        return
    ignore_file = plan.scope.path(".gitignore")
    line = "/" + "".join(f"\\{char}" if has_magic(char) else char for char in f"{site.root}/{SNAPSHOT}")
    if not is_ignored(site) and line not in (plan.read(ignore_file) or "").splitlines():
        plan.append(ignore_file, f"{line}\n")
    if command := untrack_command(site):
        plan.todos.append(f"Stop tracking the snapshot, which is local state: {command}")


def is_ignored(site: Site) -> bool:
    try:
        return (
            Git(site.top).ask("check-ignore", "--no-index", "--", f"./{site.prefix}{site.root}/{SNAPSHOT}") is not None
        )
    except GitError:
        return False


def untrack_command(site: Site) -> str | None:
    """None unless git tracks the snapshot."""
    name = f"{site.root}/{SNAPSHOT}"
    try:
        if not Git(site.top).run("ls-files", "-z", "--", site.prefix + name):
            return None
    except GitError:
        return None
    return f"git rm --cached -- {shell_word(relative(os.path.join(site.folder, name), os.path.realpath('.')))}"


def _copy_thresholds(plan: Plan, site: Site) -> None:
    try:
        thresholds = site.snapshot_file().load().thresholds
    except GuardError as error:
        plan.notes.append(str(error))
        return
    path = plan.scope.path(CONFIG)
    for key, value in thresholds.items():
        if key not in site.settings and value != getattr(Config(), key):
            plan.write(path, yaml_edit.with_setting(plan.read(path) or "", CONFIG, key, value))
            plan.notes.append(f"copied {key}: {value} to {CONFIG}, where CI can see it")
