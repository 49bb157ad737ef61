"""Where this package was installed from, so that a workflow or a pre-commit config can name the same version."""

import json
import re
from importlib import metadata
from typing import NamedTuple

# The group leaves out any credentials, since the URL goes into files that are committed.
_GIT_URL = re.compile(r"(?:https|ssh)://(?:[^@/]*@)?(?P<host_and_path>[\w.-]+/[\w./-]+?)(?:\.git)?/?")


class PackageSource(NamedTuple):
    """A git repository's https URL, and a commit in it."""

    url: str
    commit: str


def package_source() -> PackageSource | None:
    """The repository and commit that pip installed us from. None if it was not from a git URL."""
    try:
        text = metadata.distribution("discuss-guard").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return None
    direct_url = json.loads(text or "{}")
    match = _GIT_URL.fullmatch(direct_url.get("url", ""))
    if match is None or "vcs_info" not in direct_url:
        return None
    return PackageSource(f"https://{match['host_and_path']}", direct_url["vcs_info"]["commit_id"])
