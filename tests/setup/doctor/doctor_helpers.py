"""Shared by the tests of `doctor`."""


def problems(repo, **options):
    """The lines in which `doctor` reports a problem, as one text."""
    done = repo.guard("doctor", **options)
    found = [line for line in done.stdout.splitlines() if line.startswith("problem")]
    assert done.returncode == bool(found), done.stderr
    return "\n".join(found)
