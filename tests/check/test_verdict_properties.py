"""The verdict on a change does not depend on how it is cut into commits. SEEDS=200 runs more changes."""

import os
import random
import re
import shutil

import pytest

from helpers import KEY, OUTLINE, Repo

SEEDS = range(int(os.environ.get("SEEDS", 6)))
NOUNS = ["cache", "queue", "logs", "keys", "index", "backups", "tokens", "images", "mail", "search", "alerts", "jobs"]
STORES = ["Redis", "Postgres", "Kafka", "SQLite", "memory"]
MAX_STEPS = 9  # under force_threshold


def take_a_step(repo, rng, noun):
    """One thing that a team does to a discussion. Only `decide` writes records."""
    outline = repo.read(OUTLINE)
    point = f"Keep the {noun} in {rng.choice(STORES)}"
    linked = rng.choice(re.findall(r"(?m)^- (Keep the \w+ in \w+) \(\[", outline) or [None])
    step = rng.choice(["ask"] * 5 + ["decide", "forget", "catch up", "reword", "drop", "replace"])
    if step == "decide":
        repo.guard("decide", KEY, "--add", point, "--why", "It is quick")
    elif step == "forget":
        repo.write(OUTLINE, outline.replace("## Confirmed\n\n", f"## Confirmed\n\n- {point}\n"))
    elif step == "catch up":
        for item in repo.status("--clock", "mtime")["unrecorded"]:
            repo.guard("decide", KEY, "--item", item["line"], "--why", "It is simple")
    elif step == "reword" and linked:
        repo.write(OUTLINE, outline.replace(linked, linked.replace(" in ", " in hosted")))
    elif step == "drop" and linked:
        repo.write(OUTLINE, re.sub(f"- {linked} .*\n", "", outline))
    elif step == "replace" and linked:
        repo.guard("decide", KEY, "--add", point, "--replaces", linked, "--why", "It is cheap")
    else:
        repo.write(OUTLINE, f"{outline}- What about the {noun}?\n")


def exit_code_of(repo, base, states):
    """For the change from `base` through these states of the files, with one commit for each."""
    repo.git("checkout", "--force", "--detach", base)
    for files in states:
        shutil.rmtree(repo.path / ".discuss")
        for name, data in files.items():
            repo.write(name, data)
        repo.commit()
    return repo.guard("check", "--clock", "git", "--base", base).returncode


@pytest.mark.parametrize("seed", SEEDS)
def test_a_change_has_one_exit_code_however_it_is_cut_into_commits(tmp_path, seed):
    rng = random.Random(seed)
    repo = Repo.create(tmp_path / "repo")
    repo.write(OUTLINE, "# Stores\n\n## Confirmed\n\n## Open\n\n- Where?\n")
    first, *nouns = rng.sample(NOUNS, rng.randint(5, MAX_STEPS + 1))
    repo.guard("decide", KEY, "--add", f"Keep the {first} in Redis", "--why", "We run it")
    base = repo.commit()
    states = []
    for noun in nouns:
        take_a_step(repo, rng, noun)
        states.append(repo.files())
    expected = int(bool(repo.status("--clock", "mtime")["unrecorded"]))
    some = [files for files in states[:-1] if rng.random() < 0.5]
    cuts = [states[-1:], [*some, states[-1]], states]
    assert [exit_code_of(repo, base, cut) for cut in cuts] == [expected] * len(cuts)
