"""The Action's one step: installs discuss-guard beside the job's own packages, and runs it."""

import glob
import os
import subprocess
import sys

# Exits with 0 under a Python that is new enough.
VERSION_CHECK_CODE = "import sys; sys.exit(sys.version_info < (3, 11))"
# A job may set these for its own packages. With them, pip would install ours elsewhere, or refuse to.
PIP_VARIABLES_TO_UNSET = ("PIP_USER", "PIP_TARGET", "PIP_PREFIX", "PIP_ROOT", "PIP_REQUIRE_HASHES", "PIP_NO_DEPS")


def main() -> int:
    base_python = find_python()
    if not base_python:
        return fail("it needs Python 3.11 or newer. Put actions/setup-python before this step.")
    for name in PIP_VARIABLES_TO_UNSET:
        os.environ.pop(name, None)
    venv = os.path.join(os.environ["RUNNER_TEMP"], "discuss-guard-venv")
    python = os.path.join(venv, "Scripts" if os.name == "nt" else "bin", "python")
    options = ["--quiet", "--no-user", "--no-compile", "--disable-pip-version-check"]
    install = [python, "-I", "-m", "pip", "install", *options, os.environ["GITHUB_ACTION_PATH"]]
    for command in ([base_python, "-I", "-m", "venv", venv], install):
        if subprocess.call(command):
            return fail("it could not be installed. The lines above say why.")
    # -I keeps the checked-out repository off the import path.
    return subprocess.call([python, "-I", "-m", "discuss_guard.action"])


def find_python() -> "str | None":
    """This Python if it is new enough, or else one from the runner's tool cache."""
    if sys.version_info[:2] >= (3, 11):  # noqa: UP036 (this runs under whatever Python the runner has)
        return sys.executable
    tool_cache = glob.escape(os.environ.get("RUNNER_TOOL_CACHE", "/opt/hostedtoolcache"))
    program = "python.exe" if os.name == "nt" else "bin/python3"
    for path in sorted(glob.glob(f"{tool_cache}/Python/3.*/*/{program}")):
        if subprocess.call([path, "-I", "-c", VERSION_CHECK_CODE]) == 0:
            return path
    return None


def fail(reason: str) -> int:
    print(f"::error title=discuss-guard::Could not check: {reason}")
    return 2


if __name__ == "__main__":
    sys.exit(main())
