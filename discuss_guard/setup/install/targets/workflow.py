"""The `github` target: a workflow that runs the Action."""

import glob
import json
import os
import re

from discuss_guard.setup.install.generated_files import is_someone_elses, is_unedited, read_template, write_generated
from discuss_guard.setup.install.package_source import package_source
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import Defect, Installation, Target
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git, GitError

_FOLDER = ".github/workflows"
_FILE = f"{_FOLDER}/discuss-guard.yml"
_GITHUB = "https://github.com/"
_USES_OUR_ACTION = re.compile(r"(?m)^[ -]*uses: *\S*/discuss-guard@")
_TRIGGERS = re.compile(r"(?m)^on:\n(?: .*\n)+")
_EARLIER_TRIGGERS = "on: [pull_request, merge_group]\n"
_USUAL_BRANCHES = "[main, master]"
_ORIGIN = "refs/remotes/origin/"
_OWNER_PLACEHOLDER = "YOUR_ORG"
_NO_OWNER = Defect(f"still says {_OWNER_PLACEHOLDER}", "Put in the owner of the discuss-guard repository")
# Indented to continue the template's last step.
_WORKING_DIRECTORY = """\
        with:
          working-directory: {folder}
"""


class Workflow(Target):
    """Writes a GitHub workflow, unless one of the repository's uses the Action already."""

    def is_wanted(self, scope: InstallScope) -> bool:
        return scope.top is not None and os.path.isdir(os.path.join(scope.top, _FOLDER))

    def find(self, plan: Plan) -> list[Installation]:
        top = plan.scope.top
        if top is None:
            return []
        pattern = os.path.join(glob.escape(top), *_FOLDER.split("/"), "*.y*ml")
        installations = []
        for path in sorted(glob.glob(pattern)):
            uses = _USES_OUR_ACTION.search(plan.read_or_empty(path))
            if uses:
                defect = _NO_OWNER if _OWNER_PLACEHOLDER in uses[0] else None
                installations.append(Installation(path, defect=defect))
        return installations

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("github")
        installations = self.find(plan)
        for installation in installations:
            _add_push_trigger(plan, installation.path, top)
        if installations:
            return
        path = os.path.join(top, *_FILE.split("/"))
        if is_someone_elses(plan, path):
            plan.todos.append(f"{_FILE} exists, and was left alone. Rename it, and install again.")
            return

        text = _template(top)
        source = package_source()
        if source and source.url.startswith(_GITHUB):
            action = f"{source.url.removeprefix(_GITHUB)}@{source.commit}"
            text = text.replace(f"{_OWNER_PLACEHOLDER}/discuss-guard@main", action)
        else:
            todo = f"In {_FILE}, replace {_OWNER_PLACEHOLDER} with the owner of the discuss-guard repository."
            plan.todos.append(todo)
        folder = relative(plan.scope.folder, top)
        if folder != ".":
            text += _WORKING_DIRECTORY.format(folder=json.dumps(folder, ensure_ascii=False))
        write_generated(plan, path, text)


def _template(top: str) -> str:
    """The workflow, with the default branch's name if the clone knows it."""
    text = read_template("github/workflow.yml")
    try:
        remote_head = Git(top).ask("symbolic-ref", "-q", f"{_ORIGIN}HEAD")
    except GitError:
        remote_head = None
    if remote_head is None:
        return text
    return text.replace(_USUAL_BRANCHES, json.dumps([remote_head.removeprefix(_ORIGIN)], ensure_ascii=False))


def _add_push_trigger(plan: Plan, path: str, top: str) -> None:
    """Upgrades an unedited workflow of an earlier release. The versions that it pins stay."""
    text = plan.read_or_empty(path)
    if is_unedited(text) and _EARLIER_TRIGGERS in text:
        triggers = _TRIGGERS.findall(_template(top))[0]
        write_generated(plan, path, text.replace(_EARLIER_TRIGGERS, triggers))
