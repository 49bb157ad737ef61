"""Works out how a printed fix must be spelled to work where the user is."""

import os
import sys

from discuss_guard.core.shell import Shell
from discuss_guard.core.wording import shell_word
from discuss_guard.sources.files import is_inside
from discuss_guard.sources.site import Site
from discuss_guard.sources.workspace import relative

_NAME = "discuss-guard"


def shell_for(site: Site, sees: str, here: str | None = None) -> Shell:
    if here is None and site.top and "GIT_PREFIX" in os.environ:
        here = os.path.join(site.top, os.environ["GIT_PREFIX"])  # git runs a hook at the top, and says where from
    here = here or os.getcwd()
    if sees != "files" and site.top and not is_inside(here, site.top):
        here = site.top  # git commands only work inside, and no report may hold the clone's path
    way = relative(site.folder, os.path.realpath(here))
    # pre-commit puts our own environment on PATH, which the user's shell does not have.
    in_pre_commit = os.environ.get("PRE_COMMIT") == "1"
    is_found = (sees == "commits" and not in_pre_commit) or _on_path(skip_own=in_pre_commit)
    program = _NAME if is_found else absolute_program()
    if not is_inside(here, site.folder):
        program += f" -C {shell_word(way)}"
    return Shell(program, way, site.prefix, sees)


def absolute_program() -> str:
    """Runs this very installation, whatever PATH is."""
    script = os.path.join(os.path.dirname(sys.executable), _NAME)
    for path in (script, f"{script}.exe"):
        if os.path.isfile(path):
            return shell_word(path.replace(os.sep, "/"))
    return f"{shell_word(sys.executable.replace(os.sep, '/'))} -m discuss_guard"


def _on_path(skip_own: bool) -> bool:
    folders = os.get_exec_path()
    if skip_own and os.environ.get("VIRTUAL_ENV") == sys.prefix:
        folders = folders[1:]
    return any(os.path.isfile(os.path.join(folder, _NAME + suffix)) for folder in folders for suffix in ("", ".exe"))
