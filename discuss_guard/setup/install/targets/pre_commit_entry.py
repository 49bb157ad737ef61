"""Works out what pre-commit or prek will do with our entry in its config: whether it runs it, and with what."""

import os
import shlex

from discuss_guard.setup.install.hook_commands import is_safe_to_run, lines_calling_us
from discuss_guard.setup.install.plan import read_script
from discuss_guard.setup.install.targets.base import Defect, git_hook_path, untried_settings
from discuss_guard.setup.install.targets.pre_commit_config import USUAL_CONFIG, ConfiguredHook, is_frameworks_script

# Our command is the same at every commit only with these values. YAML's scalars are read as text.
_NEEDED_VALUES = {
    "language": ("system", "unsupported"),
    "always_run": ("true", "yes", "on"),
    "pass_filenames": ("false", "no", "off"),
}
_CHECKED_KEYS = {"id", "alias", "entry", "args", "stages", *_NEEDED_VALUES}
_HARMLESS_KEYS = {"name", "description", "verbose", "fail_fast", "require_serial", "minimum_pre_commit_version"}
_SKIP_VARIABLES = ("SKIP", "PREK_SKIP")
_GIT_HOOKS = ("pre-commit", "pre-push")


def entry_command(hook: ConfiguredHook) -> str | None:
    """The entry and its args as one shell command. None for a remote repository's hook, or one that runs more."""
    args = hook.fields.get("args", [])
    if not hook.is_local or not isinstance(args, list):
        return None
    try:
        words = shlex.split(str(hook.fields.get("entry", "")))
    except ValueError:
        return None
    command = shlex.join([*words, *map(str, args)])
    if is_safe_to_run(command) and lines_calling_us(command):
        return command
    return None


def entry_defect(hook: ConfiguredHook, top: str, config_path: str) -> Defect | None:
    """What keeps the entry from being run at every commit, or may do so."""
    return _not_run_by_git(hook, top, config_path) or _skipped(hook) or _filtered(hook)


def has_frameworks_hook(top: str) -> bool:
    """True if git runs pre-commit or prek here, which refuses every commit while there is no config."""
    return any(_is_installed(top, name) for name in _GIT_HOOKS)


def _not_run_by_git(hook: ConfiguredHook, top: str, config_path: str) -> Defect | None:
    wanted = _git_hooks_for(hook)
    if not wanted:
        return Defect("has no stage at which it could check a commit", "Give it `stages: [pre-commit]`.")
    installed = [name for name in wanted if _is_installed(top, name)]
    if not installed:
        program = "pre-commit" if os.path.basename(config_path) == USUAL_CONFIG else "prek"
        option = "" if "pre-commit" in wanted else " -t pre-push"
        return Defect("is not run by git in this clone", f"{program} install{option}")
    if "pre-commit" not in installed:
        return Defect("runs only for a push, which cannot be tried from here", is_certain=False)
    return None


def _git_hooks_for(hook: ConfiguredHook) -> list[str]:
    """Those of git's hooks that we can work in, and that the entry's stages name."""
    stages = hook.fields.get("stages")
    if not stages and hook.is_local:  # our own repository's hooks bring their stages with them
        stages = hook.default_stages
    if not stages or not isinstance(stages, list):
        return list(_GIT_HOOKS)
    # "commit" and "push" are the older names of those stages.
    return [name for name in _GIT_HOOKS if name in stages or name.removeprefix("pre-") in stages]


def _is_installed(top: str, git_hook_name: str) -> bool:
    path = git_hook_path(top, git_hook_name)
    return is_frameworks_script(read_script(path)) and os.access(path, os.X_OK)


def _skipped(hook: ConfiguredHook) -> Defect | None:
    for variable in _SKIP_VARIABLES:
        skipped = [name.strip() for name in os.environ.get(variable, "").split(",")]
        if hook.fields["id"] in skipped or hook.fields.get("alias") in skipped:
            return Defect(f"is skipped in this shell, as {variable} names it", f"unset {variable}", is_certain=False)
    return None


def _filtered(hook: ConfiguredHook) -> Defect | None:
    """A doubt if the entry has a key that we do not know, or lacks a value that it needs."""
    keys = {str(key) for key in hook.fields} - _CHECKED_KEYS - _HARMLESS_KEYS
    if keys:
        return untried_settings(sorted(keys))
    if not hook.is_local:  # our own repository's hooks have the values
        return None
    for key, values in _NEEDED_VALUES.items():
        if str(hook.fields.get(key)).lower() not in values:
            description = f"lacks `{key}: {values[0]}`, so it may not check every commit"
            return Defect(description, "Add that to the entry.", is_certain=False)
    return None
