"""The `github` target: a workflow that runs the Action."""

import glob
import json
import os
import re
import textwrap

from discuss_guard.install.generated_files import remove_own, template, write_own
from discuss_guard.install.plan import Plan
from discuss_guard.install.repository import origin
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Found
from discuss_guard.sources.workspace import relative

_NO_OWNER = "YOUR_ORG"


class Workflow:
    _FILE = ".github/workflows/discuss-guard.yml"

    def has_signs(self, scope: InstallScope) -> bool:
        return scope.top is not None and os.path.isdir(os.path.join(scope.top, os.path.dirname(self._FILE)))

    def find(self, plan: Plan) -> list[Found]:
        if not (top := plan.scope.top):
            return []
        found = []
        for path in sorted(glob.glob(os.path.join(glob.escape(top), ".github", "workflows", "*.y*ml"))):
            if use := re.search(r"(?m)^[ -]*uses: *\S*/discuss-guard@", plan.read(path) or ""):
                flaw = f"still says {_NO_OWNER}. Put in the owner of the discuss-guard repository"
                found.append(Found(path, flaw=flaw if _NO_OWNER in use[0] else ""))
        return found

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("github")
        if self.find(plan):
            return
        url, commit = origin() or ("", "")
        text = template("github/workflow.yml")
        if url.startswith("https://github.com/"):
            text = text.replace(
                f"{_NO_OWNER}/discuss-guard@main", f"{url.removeprefix('https://github.com/')}@{commit}"
            )
        else:
            plan.todos.append(f"In {self._FILE}, replace {_NO_OWNER} with the owner of the discuss-guard repository.")
        if (folder := relative(plan.scope.folder, top)) != ".":
            text += textwrap.indent(f"with:\n  working-directory: {json.dumps(folder, ensure_ascii=False)}\n", " " * 8)
        if not write_own(plan, os.path.join(top, *self._FILE.split("/")), text):
            plan.todos[:] = [f"{self._FILE} exists, and was left alone. Rename it, and install again."]

    def uninstall(self, plan: Plan) -> None:
        plan.scope.require_top("github")
        for found in self.find(plan):
            remove_own(plan, found.path)
