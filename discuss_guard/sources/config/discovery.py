"""Finds the workspace and its config on disk. The quick paths run this, so it imports next to nothing."""

import marshal
import os
import posixpath

from discuss_guard import __version__
from discuss_guard.errors import GuardError
from discuss_guard.names import ADR_DIR_FILE, CONFIG, DEFAULT_ADR_DIRS, DEFAULT_ROOTS
from discuss_guard.sources.disk.files import read_file, write_file
from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.disk.paths import confine, is_below, is_inside


def folders_upward(start: str) -> list[str]:
    """`start` and the folders above it, up to the top of its repository."""
    folder = os.path.realpath(start)
    folders = [folder]
    while not _is_top(folder) and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
        folders.append(folder)
    return folders


def find_top(start: str) -> str | None:
    """The top folder of the repository, if there is one."""
    # `git rev-parse --show-toplevel` would name the current folder when a hook has GIT_DIR set.
    last = folders_upward(start)[-1]
    return last if _is_top(last) else None


def find_workspace(start: str, *, with_adrs: bool = False) -> str | None:
    """The nearest folder at or above `start` that has a config file or a default root.

    Failing that, and `with_adrs`, the nearest that has a default ADR folder or an .adr-dir.
    """
    folders = folders_upward(start)
    for folder in folders:
        if os.path.lexists(os.path.join(folder, CONFIG)) or default_root(folder):
            return folder
    for folder in folders if with_adrs else ():
        if any(os.path.isdir(os.path.join(folder, name)) for name in DEFAULT_ADR_DIRS):
            return folder
        if os.path.isfile(os.path.join(folder, ADR_DIR_FILE)):
            return folder
    return None


def default_root(workspace: str) -> str | None:
    """The first of the default roots that exists."""
    return next((root for root in DEFAULT_ROOTS if os.path.isdir(os.path.join(workspace, root))), None)


def read_config_file(workspace: str) -> bytes:
    """The config file's bytes. Empty if there is none."""
    path = confine(os.path.join(workspace, CONFIG), workspace, CONFIG)
    return read_file(path, CONFIG) or b""


def read_adr_dir_file(workspace: str) -> bytes:
    """The bytes of .adr-dir. Empty if there is none."""
    path = os.path.join(workspace, ADR_DIR_FILE)
    if not os.path.isfile(path):
        return b""
    return read_file(confine(path, workspace, ADR_DIR_FILE), ADR_DIR_FILE) or b""


def parse_adr_dir(data: bytes) -> str | None:
    """The folder that an .adr-dir names. None if it is blank."""
    if not data:
        return None
    from discuss_guard.text.encoding import decode  # most projects have no such file

    value = decode(data).strip()
    if not value:
        return None
    folder = posixpath.normpath(value.replace("\\", "/"))
    has_drive = folder[1:2] == ":"
    if has_drive or folder.split("/")[0] in ("", ".", "..", "~") or any(character < " " for character in folder):
        cure = f"Put one there, such as doc/adr, or set `adr_dirs` in {CONFIG}."
        raise GuardError(f"{ADR_DIR_FILE}: {value[:80]!r} is not a folder inside the workspace. {cure}")
    return folder


def load_config(config_data: bytes) -> tuple[object, list[str]]:
    """The config's valid YAML document, and the root and ADR folders that it names.

    Importing PyYAML takes as long as a whole turn, so they are kept in the user's cache. Importing json would add 3 ms.
    """
    from discuss_guard.sources.disk.user_cache import entry_path, make_room

    key = f"{__version__} {config_data.hex()}"
    path = entry_path("configs", key)
    try:
        cached_key, document, folders = marshal.loads(read_file(path, path) or b"")
        if cached_key == key:
            return document, folders
    except (OSError, GuardError, EOFError, ValueError, TypeError):
        pass  # it is missing or damaged
    document, folders = _parse_config(config_data)
    try:
        make_room(path)
        write_file(path, marshal.dumps((key, document, folders)))  # type: ignore[arg-type]
    except OSError:
        pass  # that costs only time
    return document, folders


def _parse_config(config_data: bytes) -> tuple[object, list[str]]:
    from discuss_guard.sources.config.schema import read_config_values
    from discuss_guard.sources.disk.yaml_reader import read_yaml

    document, values = read_yaml(config_data, CONFIG, lambda document: (document, read_config_values(document)))
    return document, list(filter(None, [values.get("root"), *values.get("adr_dirs", ())]))


def guess_root_path(workspace: str, config_data: bytes) -> str | None:
    """Where to look for the cache before the config is parsed. A wrong guess only costs time."""
    root = _root_line_value(config_data) or default_root(workspace)
    if root is None:
        return None
    path = os.path.join(workspace, root)
    if not os.path.isdir(path) or not is_inside(path, workspace):
        return None
    return os.path.realpath(path)


def _root_line_value(config_data: bytes) -> str:
    _, _, after_key = (b"\n" + config_data).partition(b"\nroot:")
    line, _, _ = after_key[:1024].partition(b"\n")
    value, _, _ = line.partition(b" #")
    return os.fsdecode(value.strip(b" \t\r\"'"))


def _is_top(folder: str) -> bool:
    dot_git = os.path.join(folder, ".git")
    if os.path.isdir(dot_git) and os.access(dot_git, os.X_OK):
        return os.path.lexists(os.path.join(dot_git, "HEAD"))  # a sandbox can leave an empty .git behind
    return os.path.lexists(dot_git)


def workspaces_for(folder: str, home: str | None) -> list[str]:
    """For the files in `folder`: their own workspace, and `home`, the one that the agent or the user works in.

    A worktree inside the main checkout is another copy of the project, so it has only its own decisions.
    """
    workspaces = [find_workspace(folder, with_adrs=True)]
    if home and is_below(folder, home) and not _is_in_worktree_below(folder, home):
        workspaces.append(home)
    return list(dict.fromkeys(filter(None, workspaces)))


def _is_in_worktree_below(folder: str, home: str) -> bool:
    top = find_top(folder)
    if top is None or is_below(home, top):
        return False
    git_folder = GitFolder(top)
    return git_folder.common != git_folder.own  # for a submodule they are the same
