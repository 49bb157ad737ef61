"""The `pre-commit` target: an entry in .pre-commit-config.yaml."""

import os
import re

from discuss_guard.install.editors import yaml_edit
from discuss_guard.install.plan import Plan
from discuss_guard.install.repository import hook_path, hook_text, origin
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Found

_PRE_COMMIT = ".pre-commit-config.yaml"
_IDS = ("discuss-guard", "discuss-guard-git")
_REMOTE_HOOK = "- repo: %s\n  rev: %s\n  hooks:\n    - id: discuss-guard\n"
# For an installation that does not know its own git URL.
_LOCAL_HOOK = """\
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


class PreCommit:
    def has_signs(self, scope: InstallScope) -> bool:
        return scope.top is not None and os.path.exists(os.path.join(scope.top, _PRE_COMMIT))

    def find(self, plan: Plan) -> list[Found]:
        if not (top := plan.scope.top):
            return []
        path = os.path.join(top, _PRE_COMMIT)
        flaw = "is not run by git in this clone. Run: pre-commit install"
        hooks = self._hooks(plan, path).values()
        return [Found(path, str(hook.get("entry", "")), "" if _is_run(hook, top) else flaw) for hook in hooks]

    def install(self, plan: Plan) -> None:
        path = os.path.join(plan.scope.require_top("pre-commit"), _PRE_COMMIT)
        if not self._hooks(plan, path):
            lines = _REMOTE_HOOK % source if (source := origin()) else _LOCAL_HOOK
            plan.write(path, yaml_edit.added(plan.read(path) or "", plan.scope.display_name(path), "repos", lines))
        if self.find(plan)[0].flaw:
            plan.todos.append("Have git run it: pre-commit install")

    def uninstall(self, plan: Plan) -> None:
        path = os.path.join(plan.scope.require_top("pre-commit"), _PRE_COMMIT)
        for repo, hook in reversed(self._hooks(plan, path)):
            text, name = plan.read(path) or "", plan.scope.display_name(path)
            is_only = len(yaml_edit.load(text, name)["repos"][repo]["hooks"]) == 1
            # The file stays even when it is empty: without it, pre-commit's git hook refuses every commit.
            plan.write(
                path, yaml_edit.without(text, name, ("repos", repo) if is_only else ("repos", repo, "hooks", hook))
            )

    def _hooks(self, plan: Plan, path: str) -> dict[tuple[int, int], dict[str, object]]:
        def items(data: object, key: str) -> list[object]:
            return found if isinstance(data, dict) and isinstance(found := data.get(key), list) else []

        repos = items(yaml_edit.load(plan.read(path) or "", plan.scope.display_name(path)), "repos")
        return {
            (repo, index): hook
            for repo, entry in enumerate(repos)
            for index, hook in enumerate(items(entry, "hooks"))
            if isinstance(hook, dict) and hook.get("id") in _IDS
        }


def _is_run(hook: dict[str, object], top: str) -> bool:
    stages = [stage for stage in ("commit", "push") if stage in str(hook.get("stages", stage))]
    return any(re.search("--hook-type|prek", hook_text(hook_path(top, f"pre-{stage}"))) for stage in stages)
