"""The files that we write whole, from the templates in hooks/.

Each has a checksum in its header, which shows whether the user has edited it since. An edited file is left alone.
"""

import os
import re
from collections.abc import Callable

import discuss_guard
from discuss_guard.setup.install.plan import Plan
from discuss_guard.text.digest import short_hash

_CHECKSUM = re.compile(r"(?<=Written by `discuss-guard install` \()\w+")
# A step of our workflow, with any version and any owner of our Action. Bots change the version, and users the owner.
_OUR_STEP = re.compile(
    r"""
    uses:[ ] (actions/checkout | [\w.-]+/discuss-guard) @[\w./-]+
    ( [ ]+ \#[ ] (tag= | \S+@)? (v?\d[\w.-]* | main) )?  # the comment in which a pinning tool keeps the version
    $
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_template(name: str, top_folder: str = "hooks") -> str:
    """The text of a file that we ship in hooks/ or skills/."""
    package = os.path.dirname(discuss_guard.__file__)
    folder = os.path.join(package, f"_{top_folder}")  # in a wheel
    if not os.path.isdir(folder):
        folder = os.path.join(package, "..", top_folder)  # in a checkout
    with open(os.path.join(folder, name), encoding="utf-8") as file:
        return file.read()


def is_generated(text: str) -> bool:
    """True if we wrote the file, whether or not it was edited since."""
    return _CHECKSUM.search(text) is not None


def is_unedited(text: str) -> bool:
    """True if we wrote the file, and its checksum still matches."""
    return is_generated(text) and text == with_checksum(text)


def is_someone_elses(plan: Plan, path: str) -> bool:
    """True if there is a file at `path` that we did not write."""
    text = plan.read(path)
    return text is not None and not is_generated(text)


def write_generated(plan: Plan, path: str, text: str, *, executable: bool = False) -> None:
    """Plans to write the file with its checksum, unless that would overwrite anything of the user's."""
    old_text = plan.read(path)
    if old_text is None or is_unedited(old_text):
        plan.write(path, with_checksum(text), executable=executable)


def remove_generated(plan: Plan, path: str) -> None:
    """Plans to remove a file that runs us. If it has anything of the user's, leaves them a todo instead."""
    text = plan.read(path)
    if text is None:  # the plan removes it already
        return
    if is_unedited(text):
        plan.remove(path)
    else:
        name = plan.scope.display_name(path)
        plan.todos.append(f"Remove discuss-guard from {name}, which has lines that we did not write.")


def with_checksum(text: str, normalise: Callable[[str], str] = str) -> str:
    """`text` with the right checksum in its header. A change that `normalise` undoes is no edit."""
    content = _CHECKSUM.sub("", normalise(text))
    content = _OUR_STEP.sub("", content)
    return _CHECKSUM.sub(short_hash(content, 4), text)
