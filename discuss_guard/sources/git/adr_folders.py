"""Finds a team's ADRs in a folder that the config does not list, so that nobody starts a second log beside them."""

import collections
import os
import re

from discuss_guard.errors import GuardError
from discuss_guard.names import CONFIG, DEFAULT_ADR_DIRS, DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.sources.snapshot.yaml_writer import flow
from discuss_guard.workspace.layout import is_decision_document

_RECORD = r"(?i)(?P<folder>(?:.*/)?(?:adrs?|decisions))/(?P<name>(?:(?:adr|decision|dec|dr|d)[-_ ]?)?[0-9][^/]*)"
_FOREIGN_FOLDERS = ("node_modules", "vendor", "third_party", "fixtures", "testdata")


def folder_for_new_adr(workspace: Workspace) -> str:
    """The folder that .adr-dir names, else the first of `adr_dirs` that exists, else the first."""
    if workspace.adr_tools_folder:
        return workspace.adr_tools_folder
    folders = workspace.config().adr_dirs
    if not folders:
        raise GuardError("`adr_dirs` is empty in the config, so there is no folder for an ADR. Name one there.")
    if notes := unlisted_adr_notes(workspace):
        raise GuardError(f"{notes[0]} Nothing was written.")
    return next((name for name in folders if os.path.isdir(os.path.join(workspace.folder, name))), folders[0])


def unlisted_adr_notes(workspace: Workspace) -> list[str]:
    """One message that names the unlisted folders and how to have them read, or none."""
    folders = unlisted_adr_folders(workspace)
    if not folders:
        return []
    is_monorepo = are_in_several_workspaces(workspace, folders)
    fix = "Choose one of these projects with -C FOLDER." if is_monorepo else unlisted_fix(workspace, folders)
    return [f"the ADRs in {', '.join(folders)} are not read. {fix}"]


def are_in_several_workspaces(workspace: Workspace, folders: list[str]) -> bool:
    """True in a monorepo, where one config for these folders would merge its workspaces."""
    return len({find_workspace(os.path.join(workspace.folder, folder), with_adrs=True) for folder in folders}) > 1


def unlisted_fix(workspace: Workspace, folders: list[str]) -> str:
    return f"Add the line `adr_dirs: {flow(folders)}` to {workspace.prefix}{CONFIG}."


def unlisted_adr_folders(workspace: Workspace) -> list[str]:
    """The folders named adr, adrs or decisions in which git tracks numbered or dated records, the fullest first.

    There are none if the workspace has an ADR folder, or says where its ADRs go.
    """
    has_default_folder = any(os.path.isdir(os.path.join(workspace.folder, name)) for name in DEFAULT_ADR_DIRS)
    if has_default_folder or "adr_dirs" in workspace.config_values or workspace.top is None:
        return []
    try:
        paths = Git(workspace.top).text("ls-files", "-z", "--", workspace.prefix or ".").split("\0")
    except GitError:
        return []
    pattern = re.compile(_RECORD)
    matches = filter(None, (pattern.fullmatch(path.removeprefix(workspace.prefix)) for path in paths))
    counts = collections.Counter(match["folder"] for match in matches if is_decision_document(match["name"]))
    if any(folder in DEFAULT_ADR_DIRS for folder in counts):
        return []  # it is only missing on disk, as in a sparse checkout
    return [folder for folder, _ in counts.most_common() if _may_be_adr_folder(folder, workspace)]


def _may_be_adr_folder(folder: str, workspace: Workspace) -> bool:
    """False in a root, in others' code, in test data and in another workspace."""
    is_in_root = folder.startswith(f"{workspace.root}/")
    if is_in_root or any(f"/{name}/" in f"/{folder}" for name in (*DEFAULT_ROOTS, *_FOREIGN_FOLDERS)):
        return False
    return find_workspace(os.path.join(workspace.folder, folder)) in (None, workspace.folder)
