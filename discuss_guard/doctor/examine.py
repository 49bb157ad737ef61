"""Examines each hook and the snapshot."""

import contextlib
import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.agents import AGENTS, TEXT, UNKNOWN
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.core.layout import Layout
from discuss_guard.core.names import CONFIG
from discuss_guard.core.wording import plural
from discuss_guard.doctor import smoke_test
from discuss_guard.hook import memory
from discuss_guard.hook.stop import is_switched_off
from discuss_guard.install.local_snapshot import is_ignored, untrack_command
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Found
from discuss_guard.install.targets.table import TARGETS, duplicates, installations
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.git import Git, GitError
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.tree import Tree
from discuss_guard.sources.workspace import relative
from discuss_guard.sources.worktree import Worktree

OK, NOTE, PROBLEM = "ok", "note", "problem"
_CHECKOUT_SECONDS = 300  # files written this close together came from one clone or checkout


class Verdict(NamedTuple):
    level: str
    subject: str
    text: str
    cure: str = ""


def examine(project: InstallScope) -> Iterator[Verdict]:
    try:
        site = open_site(project.folder)
        cache, edited = Cache(site.root_path), _last_edit(site)
    except GuardError as error:
        yield Verdict(PROBLEM, "config", str(error))
        return
    is_guarded = False
    for name in TARGETS:
        try:
            installed = installations(name, project)
            is_guarded |= bool(installed)
            yield from _installed(name, installed, project, cache, edited) if installed else _missing(name, project)
        except (GuardError, OSError) as error:
            yield Verdict(PROBLEM, name, explain(error))
    if not is_guarded:
        yield Verdict(PROBLEM, "hooks", "None is installed.", "discuss-guard install")
    if is_switched_off():
        yield Verdict(NOTE, "hooks", "DISCUSS_GUARD=off is set, so agents started from here are not reminded.")
    yield from _workspaces_below(site)
    yield from _last_fault(cache)
    yield _snapshot(site)


def _missing(name: str, project: InstallScope) -> Iterator[Verdict]:
    if not TARGETS[name].has_signs(project):
        return
    folder = AGENTS[name].file.partition("/")[0] if name in AGENTS else ""
    if folder and folder in AGENTS[name].signs and os.path.exists(project.path(folder)):
        yield Verdict(PROBLEM, name, "The hook is missing.", f"discuss-guard install {name}")
    else:  # a weaker sign, such as CLAUDE.md or .git
        yield Verdict(
            NOTE, name, "The hook is missing, which is fine if you do not want it.", f"discuss-guard install {name}"
        )


def _installed(
    name: str, installed: list[tuple[InstallScope, Found]], project: InstallScope, cache: Cache, edited: float
) -> Iterator[Verdict]:
    verdicts = [_try(name, scope, found, project) for scope, found in installed]
    yield from verdicts
    if name not in AGENTS or AGENTS[name].form == TEXT:
        return
    if where := duplicates(installed):
        yield Verdict(PROBLEM, name, f"It is installed twice: {where}.", "Remove all but one.")
    if all(verdict.level == OK for verdict in verdicts):
        yield _last_run(name, cache, max(os.path.getmtime(found.path) for _, found in installed), edited)


def _workspaces_below(site: Site) -> Iterator[Verdict]:
    if os.path.isdir(site.root_path):
        return
    with contextlib.suppress(GitError):
        git = Git(site.top)
        for folder in Tree(git, git.head()).workspaces_below(site.folder):
            if (name := relative(folder, site.folder)) != ".":
                text = f"{name} is a workspace, but an agent that is started here does not see it."
                yield Verdict(NOTE, "workspace", text, f"Start the agent there, or set `root` in a {CONFIG} here.")


def _try(name: str, scope: InstallScope, found: Found, project: InstallScope) -> Verdict:
    where = scope.display_name(found.path)
    target = f"{name} --user" if scope.is_user else name
    if found.flaw:
        flaw, _, cure = found.flaw.partition(". ")
        return Verdict(PROBLEM, name, f"The hook in {where} {flaw}.", cure or f"discuss-guard install {target}")
    if not found.command:
        return Verdict(OK, name, f"Installed in {where}. It cannot be tried from here.")
    if name in AGENTS:
        failure = smoke_test.try_stop_hook(found.command, AGENTS[name], project.folder)
    else:
        failure = smoke_test.try_commit_hook(found.command, project.top or project.folder)
    if not failure:
        return Verdict(OK, name, f"Installed in {where}, and it caught a scratch discussion.")
    cure = f"discuss-guard uninstall {target} && discuss-guard install {target}"
    if "PATH" in failure and not scope.is_user:
        cure = "Put discuss-guard on PATH, as `pipx install` does."
    return Verdict(PROBLEM, name, f"The hook in {where} {failure}.", cure)


def _last_edit(site: Site) -> float:
    worktree = Worktree(site, Layout(site.config()))
    return max(map(worktree.changed_at, worktree.keys), default=0)


def _ran_at(cache: Cache, *names: str) -> float:
    paths = [cache.path(memory.RAN + name) for name in names]
    return max((os.path.getmtime(path) for path in paths if os.path.isfile(path)), default=0)


def _last_run(name: str, cache: Cache, installed: float, edited: float) -> Verdict:
    if ran := _ran_at(cache, name):
        if edited - ran > 86400:
            return Verdict(NOTE, name, f"It last ran here {_ago(ran)}, though a discussion changed {_ago(edited)}.")
        return Verdict(OK, name, f"It last ran here {_ago(ran)}.")
    cure = AGENTS[name].todo or f"Start {AGENTS[name].title} in this folder, not below it, and finish a turn."
    # It should have run only if there was something to see, and no other agent saw it.
    if edited - installed > _CHECKOUT_SECONDS and not _ran_at(cache, *AGENTS, UNKNOWN.name):
        return Verdict(PROBLEM, name, f"It has never run here, though a discussion changed {_ago(edited)}.", cure)
    why = "" if edited else " It leaves a trace only once there is a discussion."
    return Verdict(NOTE, name, f"It has never run here.{why}", cure)


def _last_fault(cache: Cache) -> Iterator[Verdict]:
    if fault := cache.read(memory.FAULT).decode(errors="replace"):
        when = os.path.getmtime(cache.path(memory.FAULT))
        if fault.startswith(memory.FAILED) and when >= _ran_at(cache, *AGENTS, UNKNOWN.name):
            yield Verdict(PROBLEM, "last run", f"It was failing {_ago(when)}. {fault}", "Mend that, and finish a turn.")
        else:
            yield Verdict(NOTE, "last fault", f"{_ago(when).capitalize()}, and since overcome. {fault}")


def _snapshot(site: Site) -> Verdict:
    file = site.snapshot_file()
    if command := untrack_command(site):
        return Verdict(PROBLEM, "snapshot", f"{file.name} is tracked by git, so merges will conflict on it.", command)
    try:
        states = file.load().states
    except (GuardError, OSError) as error:
        return Verdict(PROBLEM, "snapshot", explain(error))
    if states and site.top and not is_ignored(site):
        return Verdict(
            NOTE, "snapshot", f"git does not ignore {file.name}, which is local state.", "Add it to .gitignore."
        )
    return Verdict(OK, "snapshot", f"Not in git, with {plural(len(states), 'discussion')}.")


def _ago(when: float) -> str:
    for unit, seconds in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(time.time() - when) // seconds) > 0:
            return f"{plural(count, unit)} ago"
    return "just now"
