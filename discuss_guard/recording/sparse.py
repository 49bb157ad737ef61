"""No command writes in a sparse checkout that leaves out records, as it would reuse their numbers and their paths."""

import os
import posixpath

from discuss_guard.check.on_disk import workspace_to_write_in
from discuss_guard.errors import GuardError
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.sources.git.tree import SparseCheckout
from discuss_guard.text.escaping import shell_word


def refuse_sparse_checkout(start: str) -> None:
    """For the workspace that a command typed in the folder `start` writes in."""
    workspace = workspace_to_write_in(start, with_adrs=True)
    has_known_root = "root" in workspace.config_values or os.path.isdir(workspace.root_path)
    roots = [workspace.root] if has_known_root else DEFAULT_ROOTS
    sparse = SparseCheckout(workspace)
    left_out = [folder for folder in (*roots, *workspace.config().adr_dirs) if sparse.leaves_out(folder)]
    if left_out:
        folders = " ".join(shell_word(posixpath.normpath(workspace.prefix + folder)) for folder in left_out)
        raise GuardError(
            f"this sparse checkout leaves out files of {folders}, so nothing was written. "
            f"At the top, run `git sparse-checkout add {folders}`."
        )
