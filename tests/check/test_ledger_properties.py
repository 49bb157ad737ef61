"""Seeded random outlines and edits. SEEDS=200 in the environment runs more of them."""

import os
import random
import re

import pytest

from helpers import KEY, OUTLINE, Repo

SEEDS = range(int(os.environ.get("SEEDS", 8)))
WORDS = [
    "cache",
    "tenant",
    "keys",
    "expire",
    "redis",
    "**queue**",
    "`a[0]`",
    "C++",
    "5",
    "缓存",
    "过期",
    "it's",
    "&amp;",
]
FORMS = [
    "- {}\n",
    "1. [x] {}  \n   - a detail\n",
    "* {}\n  goes on\n",
    "| a | b |\n|---|---|\n| {} | yes |\n",
    "| # | What\n|---|---\n| 7 | {}\n",
    "### D1: {} ###\n\nA detail.\n",
    "**Q2 → {}**\n**Why**: a detail\n",
]


def random_outline(rng):
    texts = dict.fromkeys(" ".join(rng.sample(WORDS, rng.randint(2, 4))) for _ in range(rng.randint(3, 8)))
    return "# Topic\n" + "".join(f"\n## Confirmed\n\n{rng.choice(FORMS).format(text)}" for text in texts)


def ledger(repo, *args):
    return repo.status(*args)["items"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_is_the_same_after_turns_commits_and_a_squash(repo, tmp_path, seed):
    rng = random.Random(seed)
    repo.write(OUTLINE, random_outline(rng))
    for step in range(8):
        line = str(rng.choice(ledger(repo, "--clock", "mtime"))["line"])
        match rng.choice(["outline", "decide", "ack", "note", "delete"]):
            case "outline":
                repo.write(OUTLINE, repo.read(OUTLINE) + random_outline(rng))
            case "decide":
                repo.guard("decide", KEY, "--item", line, "--why", "Because")
            case "ack":
                repo.guard("ack", KEY, "--item", line, "--reason", "Because")
            case "note":
                repo.write(f".discuss/{KEY}/notes/{step}.md", " ".join(rng.sample(WORDS, 2)))
            case "delete":
                for path in sorted(repo.path.glob(f".discuss/{KEY}/*/*"))[:1]:
                    path.unlink()
        repo.hook()
        repo.commit()
    squashed = Repo.create(tmp_path / "squashed")
    squashed.git("fetch", repo.path)
    squashed.git("checkout", "FETCH_HEAD", "--", ".")
    staged = squashed.report("check", "--staged")["discussions"][0]["items"]
    squashed.commit()
    assert (
        ledger(repo, "--clock", "mtime")
        == ledger(repo, "--clock", "git")
        == staged
        == ledger(squashed, "--clock", "git")
    )


@pytest.mark.parametrize("command", ["decide", "ack"])
@pytest.mark.parametrize("seed", range(3 * len(SEEDS)))
def test_decide_and_ack_settle_just_the_items_named_and_change_no_other_byte(folder, seed, command):
    rng = random.Random(seed)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    text = random_outline(rng).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    path = folder.write(OUTLINE, rng.choice([text, text.rstrip()]).encode(encoding))
    before = path.read_bytes()
    lines = [item["line"] for item in ledger(folder, "--clock", "mtime")]
    chosen = sorted(rng.sample(lines, rng.randint(1, 2)))
    words = ["Title", "--why", "Because"] if command == "decide" else ["--reason", "Because"]
    assert folder.guard(command, KEY, *words, *(f"--item={line}" for line in chosen)).returncode == 0

    items = ledger(folder, "--clock", "mtime")
    assert [item["line"] for item in items] == lines
    assert [item["line"] for item in items if item["state"] != "unrecorded"] == chosen
    without_links = re.sub(r" \(\[D01\]\(decisions/D01-title.md\)\)", "", path.read_bytes().decode(encoding))
    assert without_links.encode(encoding) == before
    assert "broken-link" not in folder.rules("--clock", "mtime")
