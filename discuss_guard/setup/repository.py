"""What the targets that belong to a repository need to know about it, and about us."""

import json
import os
import re
from importlib import metadata

from discuss_guard.core.wording import shell_word
from discuss_guard.setup.plan import Place
from discuss_guard.sources.git import Git
from discuss_guard.sources.workspace import relative


def origin() -> tuple[str, str] | None:
    """The public git URL and commit that pip installed us from."""
    try:
        source = json.loads(metadata.distribution("discuss-guard").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    url = re.fullmatch(r"(?:https|ssh)://(?:[^@/]*@)?([\w.-]+/[\w./-]+?)(?:\.git)?/?", source.get("url", ""))
    return (f"https://{url[1]}", source["vcs_info"]["commit_id"]) if url and "vcs_info" in source else None


def subfolder(place: Place) -> str:
    """The workspace, where it is not the top at which hooks and workflows run."""
    return relative(place.folder, place.top) if place.top and place.top != place.folder else ""


def check_command(place: Place) -> str:
    return "check --staged" + (f" -C {shell_word(subfolder(place))}" if subfolder(place) else "")


def hook_path(top: str) -> str:
    return os.path.normpath(Git(top).path("hooks/pre-commit"))


def hook_text(top: str) -> str:
    try:
        with open(hook_path(top), encoding="utf-8", errors="replace") as file:
            return file.read(1 << 20)
    except OSError:
        return ""
