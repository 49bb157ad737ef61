"""The Action's one step: installs discuss-guard beside the job's own packages, and runs it."""

import os
import subprocess
import sys


def main() -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (this runs under whatever Python the runner has)
        return fail("it needs Python 3.11 or newer. Put actions/setup-python before this step.")
    venv = os.path.join(os.environ["RUNNER_TEMP"], "discuss-guard-venv")
    python = os.path.join(venv, "Scripts" if os.name == "nt" else "bin", "python")
    install = [python, "-I", "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    for command in ([sys.executable, "-I", "-m", "venv", venv], [*install, os.environ["GITHUB_ACTION_PATH"]]):
        if subprocess.call(command):
            return fail("it could not be installed. The lines above say why.")
    # -I keeps the checked-out repository off the import path.
    return subprocess.call([python, "-I", "-m", "discuss_guard.action"])


def fail(reason: str) -> int:
    print(f"::error title=discuss-guard::Could not check: {reason}")
    return 2


if __name__ == "__main__":
    sys.exit(main())
