"""The `discuss-guard` command. The agents' hooks and most commits bypass click, which would add 30 ms to each."""

import gc
import os
import sys

from discuss_guard.hook import SUBCOMMANDS


def main() -> None:
    _restart_unless_utf8()
    gc.disable()  # the process is short, so looking for cycles is wasted work
    args = sys.argv[1:]
    after_directory = args[2:] if args[:1] == ["-C"] else args
    subcommand = after_directory[0] if after_directory else ""
    if subcommand in SUBCOMMANDS and "--help" not in args and "-h" not in args:
        from discuss_guard.hook.main import run_hook

        args.remove(subcommand)
        run_hook(subcommand, args)
        os._exit(0)  # the reply is out and nothing is open, so unloading the modules would only take time
    if "--staged" in args:
        from discuss_guard.check.unrelated_commit import is_unrelated_commit

        if is_unrelated_commit(args):
            return
    from discuss_guard.commands.main import run_cli

    os._exit(run_cli(args))  # every line is flushed as it is printed


def _restart_unless_utf8() -> None:
    """File names come from git and from agents as UTF-8, whatever the locale says."""
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


if __name__ == "__main__":
    main()
