#!/usr/bin/env python3
"""Runs `discuss-guard hook`, from the path that set-ups of the discuss-for-specs skill name.

The Claude Code plugin runs the command itself, and then this file with --unless-on-path, in case it was not found.
"""

import json
import os
import shutil
import sys

NOT_INSTALLED = "Could not check: it is not installed, or not on PATH. Its README says how to install it."


def main() -> None:
    hook = ["hook", *sys.argv[1:]]
    if "--unless-on-path" in hook:
        hook.remove("--unless-on-path")
        if shutil.which("discuss-guard"):
            return
    try:
        os.execvp("discuss-guard", ["discuss-guard", *hook])
    except OSError:
        message = f"discuss-guard: {NOT_INSTALLED}"
        print(json.dumps({"systemMessage": message}))
        print(message, file=sys.stderr)


if __name__ == "__main__":
    main()
