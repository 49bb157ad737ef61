"""Checks that each target is installed where it is wanted, only once, and that it works."""

import os
from collections.abc import Iterator

from discuss_guard.agents import AGENTS, Agent, EventKind, HookForm
from discuss_guard.errors import GuardError, explain
from discuss_guard.hook import HANDLERS
from discuss_guard.hook.event import is_switched_off
from discuss_guard.project import Project
from discuss_guard.setup.doctor import Diagnosis, Level, smoke_test
from discuss_guard.setup.doctor.activity import check_last_run
from discuss_guard.setup.install.hook_commands import mentions
from discuss_guard.setup.install.installations import (
    ScopedInstallation,
    deciding_file,
    describe_duplicates,
    find_installations,
    installations_if_readable,
    settings_files,
)
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import Defect
from discuss_guard.setup.install.targets.table import HOOK_TARGETS
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.user_cache import cache_folder

# The keys that lead to each switch, and its value for "off".
_SWITCHES = {
    ("disableAllHooks",): "true",
    ("env", "DISCUSS_GUARD"): "off",
    ("hooksConfig", "enabled"): "false",  # Gemini CLI's
}


def check_hooks(scope: InstallScope, project: Project) -> Iterator[Diagnosis]:
    """The diagnoses of each target, and then of the hooks as a whole."""
    is_any_installed = False
    for name, target in HOOK_TARGETS.items():
        try:
            found = find_installations(name, scope)
            if found:
                is_any_installed = True
                yield from _check_installed_target(name, found, scope, project)
            elif target.is_wanted(scope):
                yield _diagnose_missing_target(name, scope)
        except (GuardError, OSError) as error:
            yield Diagnosis(Level.PROBLEM, name, explain(error))
    if not is_any_installed:
        yield Diagnosis(Level.PROBLEM, "hooks", "None is installed.", "discuss-guard install")
    if is_switched_off():
        message = "DISCUSS_GUARD=off is set, so agents started from here are not reminded."
        yield Diagnosis(Level.NOTE, "hooks", message, may_be_unguarded=True)


def check_agent_hooks(nested: InstallScope, project: Project) -> Iterator[Diagnosis]:
    """The diagnoses of the agents that are set up in the folder of a nested workspace."""
    for name in AGENTS:
        found = installations_if_readable(name, nested)
        if not all(each.scope.is_user for each in found):
            yield from _check_installed_target(name, found, nested, project)


def _diagnose_missing_target(name: str, scope: InstallScope) -> Diagnosis:
    """A problem if the agent's own folder is there. Weaker evidence, such as CLAUDE.md or .git, makes a note."""
    fix = f"discuss-guard install {name}"
    agent = AGENTS.get(name)
    # The folder must be one that only this agent uses, such as .claude but not .github.
    if agent and agent.folder in agent.project_markers and os.path.exists(scope.path(agent.folder)):
        return Diagnosis(Level.PROBLEM, name, "The hook is missing.", fix)
    return Diagnosis(Level.NOTE, name, "The hook is missing, which is fine if you do not want it.", fix)


def _check_installed_target(
    name: str, found: list[ScopedInstallation], scope: InstallScope, project: Project
) -> Iterator[Diagnosis]:
    main_hooks = [each for each in found if each.installation.kind == EventKind.STOP]
    diagnoses = [_check_installation(name, each, scope) for each in main_hooks]
    yield from diagnoses

    agent = AGENTS.get(name)
    if agent is None or agent.form == HookForm.TEXT:  # the rest is about agents' hooks
        return
    if not main_hooks:
        event = agent.hook(EventKind.STOP).event
        yield Diagnosis(Level.PROBLEM, name, f"The {event} hook is missing.", _install_command(name, found))
    duplicates = describe_duplicates(found)
    if duplicates is not None:
        yield Diagnosis(Level.PROBLEM, name, f"It is installed twice: {duplicates}.", "Remove all but one.")
    if main_hooks and all(diagnosis.level is not Level.PROBLEM for diagnosis in diagnoses):
        yield check_last_run(agent, project)
        # Only if the stop hook works, since otherwise these would fail for the same cause.
        yield from _check_context_hooks(agent, found, scope)


def _check_context_hooks(agent: Agent, found: list[ScopedInstallation], scope: InstallScope) -> Iterator[Diagnosis]:
    """A missing context hook is only a note, since the stop hook works alone."""
    installed_kinds = {each.installation.kind for each in found}
    missing = dict.fromkeys(hook.event for hook in agent.hooks if hook.kind not in installed_kinds)
    if missing:
        message = f"The context hook, which brings decisions back, is not set up for {' and '.join(missing)}."
        yield Diagnosis(Level.NOTE, agent.name, message, _install_command(agent.name, found))
    for each in found:
        if each.installation.kind != EventKind.STOP and not each.is_plugin:
            yield _check_installation(agent.name, each, scope)


def check_context_hook_can_work(workspace: Workspace) -> Iterator[Diagnosis]:
    """Notes on what silences the context hook in this workspace, even if it passes its smoke test."""
    if not workspace.config().context_hook:
        yield Diagnosis(Level.NOTE, "context", "The config has `context_hook: false`, so agents get no notes.")
        return
    nearest = cache_folder()
    while not os.path.lexists(nearest) and os.path.dirname(nearest) != nearest:
        nearest = os.path.dirname(nearest)
    if not os.path.isdir(nearest) or not os.access(nearest, os.W_OK):
        message = f"The context hook cannot write in {cache_folder()}, so it is slower and repeats itself."
        yield Diagnosis(Level.NOTE, "context", message, "Set XDG_CACHE_HOME to a folder that you can write in.")


def _install_command(name: str, found: list[ScopedInstallation]) -> str:
    """The command that adds a missing hook beside those that were found."""
    are_all_user_hooks = all(each.scope.is_user for each in found)
    return f"discuss-guard install {name} --user" if are_all_user_hooks else f"discuss-guard install {name}"


def _check_installation(name: str, found: ScopedInstallation, scope: InstallScope) -> Diagnosis:
    """The installation's defect if it has one, and otherwise the result of a smoke test."""
    file = found.display_name
    arguments = f"{name} --user" if found.scope.is_user else name
    default_fix = f"discuss-guard install {arguments}"
    kind = found.installation.kind
    handler = HANDLERS[kind]
    guards_discussions = kind == EventKind.STOP
    command = found.installation.command

    defect = _switched_off(name, kind, scope) or found.installation.defect
    if command is not None and not (defect and defect.is_certain):
        default_fix = f"discuss-guard uninstall {arguments} && {default_fix}"
        if os.name == "nt":
            command = found.installation.windows_command or command
        folder = scope.folder if name in AGENTS else scope.top or scope.folder
        defect = smoke_test.try_command(command, AGENTS.get(name), kind, folder) or defect
    if defect is not None:
        message = f"The {handler.title} in {file} {defect.description}."
        if not defect.is_certain:
            return Diagnosis(Level.NOTE, name, message, defect.fix, may_be_unguarded=guards_discussions)
        # A user's hook names the program by its path, so PATH is not the cause there.
        needs_install = defect.fix is None or (defect.fix == smoke_test.PUT_ON_PATH and found.scope.is_user)
        return Diagnosis(Level.PROBLEM, name, message, default_fix if needs_install else defect.fix)
    if command is None:
        message = f"The {handler.title} in {file} cannot be tried from here."
        if guards_discussions:
            message = f"Installed in {file}, but it cannot be tried from here."
        return Diagnosis(Level.NOTE, name, message, may_be_unguarded=guards_discussions)
    return Diagnosis(Level.OK, name, handler.success.format(file=file))


def _switched_off(target_name: str, kind: EventKind, scope: InstallScope) -> Defect | None:
    """The defect of the target's hooks if a setting switches them off."""
    files = settings_files(target_name, scope)
    for keys, off_value in _SWITCHES.items():
        file = deciding_file(files, *keys)
        if file is not None and str(file.setting(*keys)).strip().lower() == off_value:
            return Defect("is switched off", f"Remove {'.'.join(keys)} from {file.name}.")
    # Gemini CLI calls an entry by its name, or else by its command.
    subcommand = HANDLERS[kind].subcommand
    entries = [entry for file in files for entry in file.entries(lambda each: mentions(each.command, subcommand))]
    our_names = [entry.node.value.get("name") or entry.command for entry in entries]
    for file in files:
        disabled = file.setting("hooksConfig", "disabled")
        if isinstance(disabled, list) and any(name in disabled for name in our_names):
            return Defect("is switched off", f"Remove it from hooksConfig.disabled in {file.name}.")
    return None
