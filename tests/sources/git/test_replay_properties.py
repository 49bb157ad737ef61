"""Seeded random histories. SEEDS=200 in the environment runs more of them."""

import functools
import json
import os
import random
import shutil

import pytest

from discuss_guard.check.load import CheckOptions
from discuss_guard.check.run import run_check
from discuss_guard.check.snapshot_update import count_turn
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import Git
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.tree import Tree, TreeReader
from helpers import Repo, confirmed

SEEDS = range(int(os.environ.get("SEEDS", 8)))
RECORDS = ["decisions/D01-a.md", "decisions/D02-b.md", "notes/n.md", "notes/acknowledged.md"]


def outcome(repo, clock, rev=None):
    found = run_check(CheckOptions(str(repo.path), clock, rev, everything=True)).discussions
    return {
        d.key: (d.state.change_count, d.state.round, d.state.record_rounds, [entry[1:3] for entry in d.ledger.entries])
        for d in found
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_turns_and_commits_give_the_same_counts(repo, seed):
    rng = random.Random(seed)
    for step in range(25):
        for _ in range(rng.randint(1, 2)):
            folder = repo.path / ".discuss" / rng.choice(["a", "d/b"])
            action = rng.choice(
                ["outline"] * 6 + ["record", "record", "delete", "whitespace", "litter", "remove", "move"]
            )
            if action == "outline" or not folder.exists():
                Repo(folder).write("outline.md", confirmed(*rng.sample("abcde", rng.choice([0, 1, 5]))))
            elif action in ("record", "litter"):
                Repo(folder).write(rng.choice(RECORDS) + "~" * (action == "litter"), rng.choice(["x", "y", ""]))
            elif action == "delete":
                (folder / rng.choice(RECORDS)).unlink(missing_ok=True)
            elif action == "whitespace":
                Repo(folder).write("outline.md", (folder / "outline.md").read_bytes() + b" \r\n")
            else:
                shutil.rmtree(folder) if action == "remove" else folder.rename(
                    repo.path / f".discuss/moved{step}-{rng.random()}"
                )
        count_turn(str(repo.path))
        repo.commit()
        if step % 5 == 4:
            assert outcome(repo, "mtime") == outcome(repo, "git") == outcome(repo, "auto")


def random_graph(rng):
    """Commits as (parents, {key: (outline, record)}), with merges that take a side, mix both or bring something new."""
    commits = []
    for index in range(40):
        recent = range(max(0, index - 6), index)
        parents = rng.sample(recent, min(len(recent), rng.choice([1] * 12 + [2] * 6 + [3, 0])))
        files = {}
        for key in "ab":
            sides = [commits[parent][1].get(key) for parent in parents] or [None]
            outline, record = rng.choice(sides) or (None, None)
            if rng.random() < 0.3:
                record = (rng.choice(sides) or (None, None))[1]
            roll = rng.random()
            if roll < (0.35 if outline else 0.15):
                outline = f"{key}{rng.randrange(12)}"
            if 0.3 < roll < 0.4:
                record = rng.choice([None, "x", "y"])
            if outline and roll < 0.97:
                files[key] = (outline, record)
        commits.append((parents, files))
    return commits


def import_graph(repo, commits, rng, dates="random"):
    stream = ""
    for index, (parents, files) in enumerate(commits):
        time = 10**9 + {"equal": 0, "backwards": -index, "random": rng.randrange(9)}[dates]
        stream += f"commit refs/heads/c{index}\nmark :{index + 1}\ncommitter t <> {time} +0000\n"
        stream += f"data {len(str(index))}\n{index}\n"
        stream += (
            "".join(f"{'merge' if n else 'from'} :{parent + 1}\n" for n, parent in enumerate(parents)) + "deleteall\n"
        )
        for key, texts in files.items():
            for name, text in zip(("outline.md", "notes.md"), texts, strict=True):
                stream += f"M 644 inline .discuss/{key}/{name}\ndata {len(text)}\n{text}\n" if text else ""
    repo.write("stream", stream)
    repo.paste("git fast-import --quiet < stream")


def naive_replay(commits, key):
    """The rules of docs/counting.md, over every commit. A state is (files, count, round, earlier states' counts)."""

    @functools.cache
    def state(index):
        parents, now = commits[index][0], commits[index][1].get(key)
        states = [each for each in map(state, parents) if each]
        if now is None or not states:
            return now and (now, 0, 1, {})
        for each in states:
            if each[0] == now:
                return each
        offers = [each[1] if each[0][1] == now[1] else 0 for each in states]
        then, count, round, past = states[offers.index(max(offers))]
        later = {**past, then: count}
        if len(parents) > 1:
            return now, max(offers), round, later
        if now in past:
            return now, past[now], round, later
        return now, 0 if then[1] != now[1] else count + 1, round + (then[0] != now[0]), later

    return state


@pytest.mark.parametrize("seed", SEEDS)
def test_the_git_clock_agrees_with_a_naive_replay(repo, seed):
    rng = random.Random(seed)
    commits = random_graph(rng)
    import_graph(repo, commits, rng)
    states = {key: naive_replay(commits, key) for key in "ab"}
    for tip in range(4, len(commits), 5):
        expected = {key: states[key](tip)[1:3] for key in commits[tip][1]}
        assert {key: found[:2] for key, found in outcome(repo, "git", f"c{tip}").items()} == expected, json.dumps(
            commits
        )


def replayed(repo, tip, keys, first_step):
    git = Git(str(repo.path))
    workspace = Workspace(str(repo.path), str(repo.path), {}, None)
    history = History(TreeReader(Tree(git, git.require_commit(tip)), workspace), (), first_step)
    found = history.replay(keys)
    return {key: found[key].state for key in keys}


@pytest.mark.parametrize("dates", ["equal", "backwards", "random"])
@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_limited_walk_agrees_with_a_naive_replay(repo, seed, dates):
    rng = random.Random(seed)
    commits = random_graph(rng)
    import_graph(repo, commits, rng, dates)
    for tip in range(9, len(commits), 10):
        for key in commits[tip][1]:
            state = replayed(repo, f"c{tip}", [key], first_step=1)[key]
            assert (state.change_count, state.round) == naive_replay(commits, key)(tip)[1:3], json.dumps(commits)


def with_moves(commits, rng):
    """The graph, in which a folder takes its name from one of its parents, or now and then a new one."""
    names = []
    for index, (parents, _) in enumerate(commits):
        inherited = {key: names[rng.choice(parents)][key] if parents else key for key in "ab"}
        names.append({key: f"{key}{index}" if rng.random() < 0.15 else name for key, name in inherited.items()})
    moved = []
    for (parents, files), name_of in zip(commits, names, strict=True):
        moved.append((parents, {name_of[key]: texts for key, texts in files.items()}))
    return moved


@pytest.mark.parametrize("seed", SEEDS)
def test_a_limited_walk_follows_moves_as_a_whole_one_does(repo, seed):
    rng = random.Random(seed)
    commits = with_moves(random_graph(rng), rng)
    import_graph(repo, commits, rng, ["equal", "backwards", "random"][seed % 3])
    for tip in range(19, len(commits), 10):
        whole = replayed(repo, f"c{tip}", list(commits[tip][1]), first_step=1000)
        for key, state in whole.items():
            assert replayed(repo, f"c{tip}", [key], first_step=1) == {key: state}, json.dumps(commits)
