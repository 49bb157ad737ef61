"""The `pre-commit` target: an entry in .pre-commit-config.yaml."""

import os
import re
from typing import NamedTuple

from discuss_guard.install.editors import yaml_edit
from discuss_guard.install.package_source import package_source
from discuss_guard.install.plan import Plan, read_script
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Defect, Installation, git_hook_path

_CONFIG_FILE = ".pre-commit-config.yaml"
_HOOK_IDS = ("discuss-guard", "discuss-guard-git")
_NOT_RUN = Defect("is not run by git in this clone", "Run: pre-commit install")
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


class _ConfiguredHook(NamedTuple):
    """One of our hooks in the config, and its position there."""

    repo_index: int
    hook_index: int
    fields: dict[str, object]


class PreCommit:
    """The target for the pre-commit framework, and for prek, which reads the same config."""

    def is_detected(self, scope: InstallScope) -> bool:
        if scope.top is None:
            return False
        return os.path.exists(os.path.join(scope.top, _CONFIG_FILE))

    def find(self, plan: Plan) -> list[Installation]:
        top = plan.scope.top
        if top is None:
            return []
        path = os.path.join(top, _CONFIG_FILE)
        installations = []
        for hook in _our_hooks(plan, path):
            entry = str(hook.fields.get("entry", ""))  # a hook from a remote repository has none
            defect = None if _is_run_by_git(hook, top) else _NOT_RUN
            installations.append(Installation(path, entry or None, defect))
        return installations

    def install(self, plan: Plan) -> None:
        path = os.path.join(plan.scope.require_top("pre-commit"), _CONFIG_FILE)
        if not _our_hooks(plan, path):
            name = plan.scope.display_name(path)
            plan.write(path, yaml_edit.added(plan.read_or_empty(path), name, "repos", _repo_lines()))
        if self.find(plan)[0].defect:
            plan.todos.append("Have git run it: pre-commit install")

    def uninstall(self, plan: Plan) -> None:
        path = os.path.join(plan.scope.require_top("pre-commit"), _CONFIG_FILE)
        name = plan.scope.display_name(path)
        for hook in reversed(_our_hooks(plan, path)):  # from the end, so that the other indexes stay valid
            # The file stays even when it is empty: without it, pre-commit's git hook refuses every commit.
            plan.write(path, _without_hook(plan.read_or_empty(path), name, hook))


def _repo_lines() -> str:
    """The item that `install` adds to `repos`."""
    source = package_source()
    if source is None:
        return _LOCAL_REPO
    return _REMOTE_REPO.format(url=source.url, commit=source.commit)


def _without_hook(text: str, name: str, hook: _ConfiguredHook) -> str:
    """The config without the hook, and without its repository if that has no other hook."""
    repo = yaml_edit.load(text, name)["repos"][hook.repo_index]
    if len(repo["hooks"]) == 1:
        return yaml_edit.without(text, name, ("repos",), hook.repo_index)
    return yaml_edit.without(text, name, ("repos", hook.repo_index, "hooks"), hook.hook_index)


def _our_hooks(plan: Plan, path: str) -> list[_ConfiguredHook]:
    config = yaml_edit.load(plan.read_or_empty(path), plan.scope.display_name(path))
    hooks = []
    for repo_index, repo in enumerate(_list_at(config, "repos")):
        for hook_index, fields in enumerate(_list_at(repo, "hooks")):
            if isinstance(fields, dict) and fields.get("id") in _HOOK_IDS:
                hooks.append(_ConfiguredHook(repo_index, hook_index, fields))
    return hooks


def _list_at(data: object, key: str) -> list[object]:
    """The list at `data[key]`. It is empty if the data has any other shape."""
    if not isinstance(data, dict):
        return []
    value = data.get(key)
    if not isinstance(value, list):
        return []
    return value


def _is_run_by_git(hook: _ConfiguredHook, top: str) -> bool:
    """True if pre-commit or prek has installed its git hook for one of this hook's stages."""
    for stage in ("commit", "push"):
        # A substring test, as pre-commit takes both "commit" and "pre-commit".
        if "stages" in hook.fields and stage not in str(hook.fields["stages"]):
            continue
        script = read_script(git_hook_path(top, f"pre-{stage}"))
        if re.search("--hook-type|prek", script):
            return True
    return False
