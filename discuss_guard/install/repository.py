"""What the targets that belong to a repository need to know about it, and about us."""

import json
import os
import re
from importlib import metadata

from discuss_guard.sources.git import Git


def origin() -> tuple[str, str] | None:
    """The public git URL and commit that pip installed us from."""
    try:
        source = json.loads(metadata.distribution("discuss-guard").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    url = re.fullmatch(r"(?:https|ssh)://(?:[^@/]*@)?([\w.-]+/[\w./-]+?)(?:\.git)?/?", source.get("url", ""))
    return (f"https://{url[1]}", source["vcs_info"]["commit_id"]) if url and "vcs_info" in source else None


def hook_path(top: str, stage: str = "pre-commit") -> str:
    return os.path.normpath(Git(top).path(f"hooks/{stage}"))


def hook_text(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read(1 << 20)
    except OSError:
        return ""
