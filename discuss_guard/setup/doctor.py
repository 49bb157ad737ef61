"""Examines each hook and the snapshot."""

import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.agents import AGENTS, TEXT, UNKNOWN
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.core.layout import Layout
from discuss_guard.core.wording import plural
from discuss_guard.hook import memory
from discuss_guard.setup import trial
from discuss_guard.setup.jsonc import Document
from discuss_guard.setup.local_state import untrack_command
from discuss_guard.setup.plan import Place, Plan
from discuss_guard.setup.repository import subfolder
from discuss_guard.setup.target import OLD_HOOK, Found
from discuss_guard.setup.targets import TARGETS
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.worktree import Worktree

OK, NOTE, PROBLEM = "ok", "note", "problem"
_CHECKOUT_SECONDS = 300  # files written this close together came from one clone or checkout


class Verdict(NamedTuple):
    level: str
    subject: str
    text: str
    cure: str = ""


def examine(project: Place) -> Iterator[Verdict]:
    try:
        site = open_site(project.folder)
        cache, edited = Cache(site.root_path), _last_edit(site)
    except GuardError as error:
        yield Verdict(PROBLEM, "config", str(error))
        return
    is_guarded = False
    for name, target in TARGETS.items():
        try:
            installed = _installations(name, project)
        except (GuardError, OSError) as error:
            yield Verdict(PROBLEM, name, explain(error))
            continue
        is_guarded |= bool(installed)
        if not installed and target.has_signs(project):
            level = PROBLEM if name in AGENTS else NOTE
            text = "The hook is missing." if name in AGENTS else "Not set up, which is fine if you do not want it."
            yield Verdict(level, name, text, f"discuss-guard install {name}")
        verdicts = [_try(name, place, found, project) for place, found in installed]
        yield from verdicts
        if len([found for _, found in installed if OLD_HOOK not in found.command]) > 1 and name in AGENTS:
            where = " and in ".join(place.name(found.path) for place, found in installed)
            yield Verdict(PROBLEM, name, f"It is installed twice: in {where}.", "Remove all but one.")
        if name in AGENTS and AGENTS[name].form != TEXT and {verdict.level for verdict in verdicts} == {OK}:
            yield _last_run(name, cache, max(os.path.getmtime(found.path) for _, found in installed), edited)
    if not is_guarded:
        yield Verdict(PROBLEM, "hooks", "None is installed.", "discuss-guard install")
    if os.environ.get("DISCUSS_GUARD", "").strip().lower() == "off":
        yield Verdict(NOTE, "hooks", "DISCUSS_GUARD=off is set, so agents started from here are not reminded.")
    yield from _last_fault(cache)
    yield _snapshot(site)


def _installations(name: str, project: Place) -> list[tuple[Place, Found]]:
    user = Place.user()
    places = [project, user] if name in AGENTS and user.folder != project.folder else [project]
    installed = [(place, found) for place in places for found in TARGETS[name].find(Plan(place))]
    if name == "claude":
        installed += [(place, Found(path)) for place in places if (path := _enables_our_plugin(place))][:1]
    return installed


def _enables_our_plugin(place: Place) -> str | None:
    path = place.path(AGENTS["claude"].file)
    plugins = Document((Plan(place).read(path) or "").strip() or "{}", place.name(path), False).root.get(
        "enabledPlugins"
    )
    names = [member.key or "" for member in plugins.members if member.node.value is True] if plugins else []
    return path if any(name.startswith("discuss-guard@") for name in names) else None


def _try(name: str, place: Place, found: Found, project: Place) -> Verdict:
    where = place.name(found.path)
    reinstall = f"discuss-guard install {name}{' --user' if place.is_user else ''}"
    if found.flaw:
        flaw, _, cure = found.flaw.partition(". ")
        return Verdict(PROBLEM, name, f"The hook in {where} {flaw}.", cure or reinstall)
    if not found.command:
        return Verdict(OK, name, f"Installed in {where}. It cannot be tried from here.")
    if name in AGENTS:
        failure = trial.try_stop_hook(found.command, AGENTS[name], project.folder)
    else:
        failure = trial.try_commit_hook(found.command, subfolder(project))
    if not failure:
        return Verdict(OK, name, f"Installed in {where}, and it caught a scratch discussion.")
    cure = "Put discuss-guard on PATH, as `pipx install` does." if "PATH" in failure and not place.is_user else ""
    return Verdict(
        PROBLEM,
        name,
        f"The hook in {where} {failure}.",
        cure or f"{reinstall.replace(' install', ' uninstall')} && {reinstall}",
    )


def _last_edit(site: Site) -> float:
    worktree = Worktree(site, Layout(site.config()))
    return max(map(worktree.changed_at, worktree.keys), default=0)


def _ran_at(cache: Cache, *names: str) -> float:
    paths = [cache.path(memory.RAN + name) for name in names]
    return max((os.path.getmtime(path) for path in paths if os.path.isfile(path)), default=0)


def _last_run(name: str, cache: Cache, installed: float, edited: float) -> Verdict:
    if ran := _ran_at(cache, name):
        return Verdict(OK, name, f"It last ran here {_ago(ran)}.")
    cure = AGENTS[name].todo or f"Start {AGENTS[name].title} in this folder, not below it, and finish a turn."
    # It should have run only if there was something to see, and no other agent saw it.
    if edited - installed > _CHECKOUT_SECONDS and not _ran_at(cache, *AGENTS, UNKNOWN.name):
        return Verdict(PROBLEM, name, f"It has never run here, though a discussion changed {_ago(edited)}.", cure)
    return Verdict(NOTE, name, "It has never run here. It leaves a trace only once there is a discussion.", cure)


def _last_fault(cache: Cache) -> Iterator[Verdict]:
    if fault := cache.read(memory.FAULT).decode(errors="replace"):
        when = os.path.getmtime(cache.path(memory.FAULT))
        if when >= _ran_at(cache, *AGENTS, UNKNOWN.name):
            yield Verdict(PROBLEM, "last run", f"It was failing {_ago(when)}. {fault}", "Mend that, and finish a turn.")
        else:
            yield Verdict(NOTE, "last fault", f"{_ago(when).capitalize()}, and it has run since. {fault}")


def _snapshot(site: Site) -> Verdict:
    file = site.snapshot_file()
    if command := untrack_command(site):
        return Verdict(PROBLEM, "snapshot", f"{file.name} is tracked by git, so merges will conflict on it.", command)
    try:
        states = file.load().states
    except (GuardError, OSError) as error:
        return Verdict(PROBLEM, "snapshot", explain(error))
    return Verdict(OK, "snapshot", f"Not in git, with {plural(len(states), 'discussion')}.")


def _ago(when: float) -> str:
    for unit, seconds in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if (count := int(time.time() - when) // seconds) > 0:
            return f"{plural(count, unit)} ago"
    return "just now"
