"""The `pre-commit` target: an entry in the config of the pre-commit framework, or of prek."""

import json
import os

import yaml

from discuss_guard.setup.install import yaml_edit
from discuss_guard.setup.install.package_source import package_source
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets import pre_commit_config as config
from discuss_guard.setup.install.targets.base import Installation, Target

_NO_REPOS = "repos: []\n"
_NEW_CONFIG = f"# Created by `discuss-guard install`. You can add other hooks.\n{_NO_REPOS}"
_REMOTE_REPO = """\
- repo: {url}
  rev: {commit}
  hooks:
    - id: discuss-guard
"""
# For a package that does not know its own git URL.
_LOCAL_REPO = """\
- repo: local
  hooks:
    - id: discuss-guard
      name: discuss-guard
      entry: discuss-guard check --staged
      language: system
      always_run: true
      pass_filenames: false
      verbose: true
      stages: [pre-commit]
"""


class PreCommit(Target):
    def is_wanted(self, scope: InstallScope) -> bool:
        return scope.top is not None and bool(config.existing_paths(scope.top))

    def find(self, plan: Plan) -> list[Installation]:
        top = plan.scope.top
        if top is None:
            return []
        installations = []
        for path in config.existing_paths(top):
            for hook in _our_hooks(plan, path):
                defect = config.entry_defect(plan, top, path, hook)
                installations.append(Installation(path, config.entry_command(hook), defect))
        return installations

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("pre-commit")
        path = next(iter(config.existing_paths(top)), os.path.join(top, config.USUAL_CONFIG))
        name = plan.scope.display_name(path)
        if not _our_hooks(plan, path):
            if config.is_toml(path):
                plan.todos.append(f"prek reads only {name}. Add this to its `repos`:\n{_repo_lines_in_toml()}")
            else:
                text = plan.read(path)
                if text is None:
                    text = _NEW_CONFIG
                plan.write(path, yaml_edit.added(text, name, "repos", _repo_lines()))
        for hook in _our_hooks(plan, path):
            defect = config.entry_defect(plan, top, path, hook)
            if defect is not None and defect.is_certain:
                plan.todos.append(f"The hook in {name} {defect.description}. Fix: {defect.fix}")

    def uninstall(self, plan: Plan) -> None:
        top = plan.scope.require_top("pre-commit")
        for path in config.existing_paths(top):
            name = plan.scope.display_name(path)
            hooks = _our_hooks(plan, path)
            if hooks and config.is_toml(path):
                plan.todos.append(f"Remove the discuss-guard entry from {name}.")
                continue
            for hook in reversed(hooks):  # from the end, so that the other indexes stay valid
                plan.write(path, _without_hook(plan.read_or_empty(path), name, hook))
            if hooks:
                _remove_config_if_empty(plan, top, path)


def _remove_config_if_empty(plan: Plan, top: str, path: str) -> None:
    """Plans to remove an emptied config that would hide another, or that we created and nothing needs."""
    text = plan.read_or_empty(path)
    has_other_config = len(config.existing_paths(top)) > 1
    if text == _NEW_CONFIG and not has_other_config and config.has_frameworks_hook(top):
        name = plan.scope.display_name(path)
        plan.todos.append(f"If you no longer use pre-commit, run `pre-commit uninstall`, and then delete {name}.")
    elif text == _NEW_CONFIG or (text == _NO_REPOS and has_other_config):
        plan.remove_or_write(path, text)


def _our_hooks(plan: Plan, path: str) -> list[config.ConfiguredHook]:
    return [hook for hook in config.configured_hooks(plan, path) if hook.is_ours]


def _repo_lines() -> str:
    """The item that `install` adds to `repos`."""
    source = package_source()
    if source is None:
        return _LOCAL_REPO
    return _REMOTE_REPO.format(url=source.url, commit=source.commit)


def _repo_lines_in_toml() -> str:
    (repo,) = yaml.safe_load(_repo_lines())
    fields = [f"{key} = {_toml_value(value)}" for key, value in repo.items()]
    return "\n".join(["[[repos]]", *fields])


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml_value, value)) + "]"
    return json.dumps(value)


def _without_hook(text: str, name: str, hook: config.ConfiguredHook) -> str:
    """The config without the hook, and without its repository if that has no other hook."""
    repo = yaml_edit.load(text, name)["repos"][hook.repo_index]
    if len(repo["hooks"]) == 1:
        return yaml_edit.without(text, name, ("repos",), hook.repo_index)
    return yaml_edit.without(text, name, ("repos", hook.repo_index, "hooks"), hook.hook_index)
