"""The `discuss-guard` command. The stop hook runs after every turn, so it bypasses click."""

import gc
import os
import sys


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode and os.name == "posix":
        # File names come from git and from agents as UTF-8, whatever the locale says.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.disable()  # we are gone in a moment, so looking for cycles is wasted work
    args = sys.argv[1:]
    command = args[2:3] if args[:1] == ["-C"] else args[:1]
    if command == ["hook"] and "--help" not in args and "-h" not in args:
        from discuss_guard.hook.main import run

        args.remove("hook")
        run(args)
    else:
        from discuss_guard.commands.main import run_cli

        run_cli(args)


if __name__ == "__main__":
    main()
