"""Lists a team's ADR folders in the config, where they have no default name."""

from discuss_guard.names import CONFIG
from discuss_guard.setup.install import yaml_edit
from discuss_guard.setup.install.plan import Plan
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.git.adr_folders import are_in_several_workspaces, unlisted_adr_folders


def list_adr_folders(plan: Plan) -> None:
    """Plans to set `adr_dirs`, if git tracks ADRs and no ADR folder is known."""
    workspace = open_workspace(plan.scope.folder)
    folders = unlisted_adr_folders(workspace)
    if not folders or are_in_several_workspaces(workspace, folders):
        return
    path = plan.scope.path(CONFIG)
    plan.write(path, yaml_edit.with_setting(plan.read_or_empty(path), CONFIG, "adr_dirs", folders))
    plan.notes.append(f"found ADRs in {', '.join(folders)}, and set `adr_dirs`")
