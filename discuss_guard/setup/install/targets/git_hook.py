"""The `git` target: a plain .git/hooks/pre-commit."""

import glob
import itertools
import os

from discuss_guard.reports.fix_commands import absolute_program_words
from discuss_guard.setup.install.generated_files import is_generated, is_unedited, read_template, write_generated
from discuss_guard.setup.install.hook_commands import mentions
from discuss_guard.setup.install.plan import Plan, read_script
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import Defect, Installation, Target, git_hook_path
from discuss_guard.setup.install.targets.pre_commit import PreCommit, is_frameworks_script
from discuss_guard.sources.git.command import Git
from discuss_guard.text.escaping import shell_word

_COMMAND = "discuss-guard check --staged"
_NOT_RUN = Defect("is not run by git", "Make it executable, or activate your hook manager.")


class GitHook(Target):
    """Writes git's pre-commit hook. Where the user has hooks of their own, it only says what to add."""

    def is_wanted(self, scope: InstallScope) -> bool:
        return scope.top is not None and not PreCommit().is_wanted(scope)

    def find(self, plan: Plan) -> list[Installation]:
        top = plan.scope.top
        if top is None:
            return []
        hook = git_hook_path(top, "pre-commit")
        # `pre-commit install` moves the hook that it finds to .legacy, and goes on running it.
        own_paths = [hook, f"{hook}.legacy"]
        paths = dict.fromkeys([*own_paths, _users_hook_file(top) or hook, *_lefthook_configs(top)])
        installations = []
        for path in paths:
            script = read_script(path)
            if not is_generated(script) and not mentions(script, "check"):
                continue
            # Someone else's script may do anything, so `doctor` must not run it.
            command = f"sh {shell_word(path)}" if is_unedited(script) else None
            # git starts a hook manager's file through its own hook, so that is the one that must be executable.
            started_by_git = path if path in own_paths else hook
            defect = None if os.access(started_by_git, os.X_OK) else _NOT_RUN
            installations.append(Installation(path, command, defect, is_mention=not is_generated(script)))
        return installations

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("git")
        users_file = _users_hook_file(top)
        if users_file is None:
            write_generated(plan, git_hook_path(top, "pre-commit"), _hook_script(), executable=True)
        elif not self.find(plan):
            name = plan.scope.display_name(users_file)
            plan.todos.append(f"Your git hooks were left alone. {_what_to_do(users_file, name)}")


def _hook_script() -> str:
    """Our hook. It is never committed, so it may name the program by its absolute path."""
    script = read_template("git/pre-commit")
    program, *arguments = absolute_program_words()
    if arguments:  # the script has room for a path alone, and not for `python -m discuss_guard`
        return script
    return script.replace("guard=discuss-guard", f"guard={shell_word(program)}", 1)


def _what_to_do(users_file: str, name: str) -> str:
    if "lefthook" in os.path.basename(users_file):
        return f"To {name}, add a pre-commit command with `run: {_COMMAND}`."
    if is_frameworks_script(read_script(users_file)):
        return f"{name} is generated, so run this instead: discuss-guard install pre-commit"
    # Our line goes first so that no `exit` can skip it, and the script's last command still sets the exit code.
    return (
        f"To {name}, add `{_COMMAND} || exit $?` as the first command, or the same in the script's language. "
        "A new file needs `#!/bin/sh` above that, and must be executable."
    )


def _users_hook_file(top: str) -> str | None:
    """The file that the user edits, never one that a hook manager generates from it. None if they keep no hooks."""
    managers_file = _husky_script(top) or next(iter(_lefthook_configs(top)), None)
    if managers_file is not None:
        return managers_file
    hook = git_hook_path(top, "pre-commit")
    is_users = os.path.lexists(hook) and not is_generated(read_script(hook))
    if is_users or Git(top).ask("config", "core.hooksPath") is not None:
        return hook
    return None


def _husky_script(top: str) -> str | None:
    """The pre-commit script in the .husky folder that git's hooks are in, or else in one at the top.

    One at the top counts even before husky is activated, as the project's next `npm install` will do that.
    """
    folder, is_activated, _ = git_hook_path(top, "pre-commit").partition(f"{os.sep}.husky{os.sep}")
    husky_folder = os.path.join(folder if is_activated else top, ".husky")
    return os.path.join(husky_folder, "pre-commit") if is_activated or os.path.isdir(husky_folder) else None


def _lefthook_configs(top: str) -> list[str]:
    """The team's config first, and then the local one that lefthook merges into it."""
    patterns = itertools.product(("", ".", ".config/"), ("lefthook.", "lefthook-local."), ("y*ml", "toml", "json*"))
    names = [name for parts in patterns for name in glob.glob("".join(parts), root_dir=top)]
    return [os.path.join(top, name) for name in sorted(names, key=lambda name: "-local" in name)]
