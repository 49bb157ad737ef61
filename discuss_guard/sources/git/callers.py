"""What git and pre-commit do not tell a hook, and only their own command lines show."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator, Sequence

_GIT_OPTIONS_WITH_A_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source")
_COMMIT_OPTIONS_WITH_A_VALUE = (
    *("--message", "--file", "--reuse-message", "--reedit-message", "--fixup", "--squash", "--author", "--date"),
    *("--template", "--cleanup", "--trailer", "--pathspec-from-file", "--unified", "--inter-hunk-context"),
)
_LETTERS_WITH_A_VALUE = "mFCctU"
_LETTERS_WITH_AN_OPTIONAL_VALUE = "Su"


def is_amending() -> bool:
    """True if the nearest git process above this one is a `git commit --amend`."""
    return is_amend(_arguments_of_nearest({"git"}))


def is_run_on_all_files() -> bool:
    """True under `pre-commit run --all-files`, and prek's equivalent."""
    return asks_for_all_files(_arguments_of_nearest({"pre-commit", "pre_commit", "prek"}))


def asks_for_all_files(arguments: Sequence[str]) -> bool:
    """-a may follow other flags, as in -va. After a letter that takes a value, as in -cmain.yaml, it is the value's."""
    return any(re.match("-[vq]*a", word) or _abbreviates(word, "--all-files") for word in arguments)


def is_amend(git_arguments: Sequence[str]) -> bool:
    """For the words after `git` in a command that git has accepted."""
    words = iter(git_arguments)
    if _subcommand(words) != "commit":
        return False
    amends = False
    for word in words:
        if word in ("--", "--end-of-options"):
            break
        if _abbreviates(word, "--amend"):
            amends = True
        elif _abbreviates(word, "--no-amend"):
            amends = False
        elif _takes_next_word(word):
            next(words, None)
    return amends


def _subcommand(words: Iterator[str]) -> str | None:
    """Takes git's own options and the subcommand from `words`."""
    for word in words:
        if word in _GIT_OPTIONS_WITH_A_VALUE:
            next(words, None)
        elif not word.startswith("-"):
            return word
    return None


def _takes_next_word(word: str) -> bool:
    if word.startswith("--") or not word.startswith("-"):
        return any(_abbreviates(word, option) for option in _COMMIT_OPTIONS_WITH_A_VALUE)
    for position, letter in enumerate(word, start=1):
        if letter in _LETTERS_WITH_AN_OPTIONAL_VALUE:
            return False
        if letter in _LETTERS_WITH_A_VALUE:
            return position == len(word)  # otherwise the rest of the word is the value
    return False


def _abbreviates(word: str, option: str) -> bool:
    return len(word) > len("--") and option.startswith(word)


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
