"""The files that we write whole, from the templates in hooks/. A seal shows whether the user has edited one since."""

import os
import re

import discuss_guard
from discuss_guard.core.text import short_hash
from discuss_guard.install.plan import Plan

_SEAL = re.compile(r"(?<=Written by `discuss-guard install` \()\w+")


def template(name: str) -> str:
    package = os.path.dirname(discuss_guard.__file__)
    folder = os.path.join(package, "_hooks")  # where a wheel has them
    with open(os.path.join(folder if os.path.isdir(folder) else f"{package}/../hooks", name), encoding="utf-8") as file:
        return file.read()


def was_ours(text: str) -> bool:
    return bool(_SEAL.search(text))


def is_untouched(text: str) -> bool:
    return was_ours(text) and text == _sealed(text)


def write_own(plan: Plan, path: str, text: str, *, executable: bool = False) -> bool:
    """False if someone else's file is in the way."""
    old = plan.read(path)
    if old is None or is_untouched(old):
        plan.write(path, _sealed(text), executable=executable)
    return old is None or was_ours(old)


def remove_own(plan: Plan, path: str) -> None:
    """`path` runs us, whoever wrote it."""
    if is_untouched(plan.read(path) or ""):
        plan.remove(path)
    else:
        plan.todos.append(
            f"Remove discuss-guard from {plan.scope.display_name(path)}, which has lines that we did not write."
        )


def _sealed(text: str) -> str:
    # Which version of an action a workflow uses is no edit of the user's: bots change it.
    return _SEAL.sub(short_hash(re.sub(r"uses: .*", "", _SEAL.sub("", text)), 4), text)
