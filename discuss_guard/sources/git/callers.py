"""What git and pre-commit do not tell a hook, and only their own command lines show."""

import contextlib
import os
import re
from collections.abc import Collection, Sequence

_MESSAGE_OPTION = r"-[aeinopqsv]*m|--me[sage]*"


def is_amending() -> bool:
    """True if the nearest git process above this one is a `git commit --amend`."""
    return is_amend(_arguments_of_nearest({"git"}))


def is_run_on_all_files() -> bool:
    """True under `pre-commit run --all-files`, and prek's equivalent."""
    return asks_for_all_files(_arguments_of_nearest({"pre-commit", "pre_commit", "prek"}))


def asks_for_all_files(arguments: Sequence[str]) -> bool:
    """-a may follow other flags, as in -va. After a letter that takes a value, as in -cmain.yaml, it is the value's."""
    return any(re.match("-[vq]*a", word) or word.startswith("--all") for word in arguments)


def is_amend(git_arguments: Sequence[str]) -> bool:
    """For the words after `git` in a command that git has accepted. In `-m --amend`, that word is the message."""
    words = iter(git_arguments)
    if "commit" not in words:  # this also passes over git's own options
        return False
    amends = False
    for word in words:
        if word == "--":
            break
        if re.fullmatch(_MESSAGE_OPTION, word):
            next(words, None)
        elif word.startswith(("--am", "--no-am")):  # git takes abbreviations
            amends = word.startswith("--am")
    return amends


def _arguments_of_nearest(programs: Collection[str]) -> list[str]:
    """The arguments of the nearest process above this one that runs one of the programs. Empty if none can be read."""
    import psutil

    with contextlib.suppress(psutil.Error):
        for process in psutil.Process().parents():
            words = process.cmdline()
            names = [os.path.basename(word).lower().removesuffix(".exe") for word in words]
            is_python = bool(names) and names[0].startswith("python")
            for position, name in enumerate(names if is_python else names[:1]):
                if name in programs:
                    return words[position + 1 :]
    return []
