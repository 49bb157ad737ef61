#!/usr/bin/env python3
"""Runs `discuss-guard hook`, from the path that set-ups of the discuss-for-specs skill name.

The Claude Code plugin runs the command itself, and then this file with --unless-on-path, in case it was not found.
"""

import json
import os
import sys
from importlib.util import find_spec

DEPENDENCIES = ("discuss_guard", "pathspec", "pyromark", "snowballstemmer", "webencodings", "yaml")
NOT_INSTALLED = "Could not check: it is not installed, or not on PATH. Its README says how to install it."


def main() -> None:
    hook = ["hook", *sys.argv[1:]]
    if "--unless-on-path" in hook:
        import shutil

        hook.remove("--unless-on-path")
        if shutil.which("discuss-guard"):
            return
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__)))))
    # Any python3 may run this file, and it need not be the one that has our dependencies.
    if sys.version_info[:2] > (3, 10) and all(map(find_spec, DEPENDENCIES)):
        from discuss_guard.__main__ import main as run

        sys.argv[1:] = hook
        run()
        return
    try:
        os.execvp("discuss-guard", ["discuss-guard", *hook])
    except OSError:
        message = f"discuss-guard: {NOT_INSTALLED}"
        print(json.dumps({"systemMessage": message}))
        print(message, file=sys.stderr)


if __name__ == "__main__":
    main()
