"""Two people work on one discussion, through the real stop hook, the real pre-commit, and the Action."""

import json
import sys

import pytest

from action.test_action import run as run_action
from action.test_action import shallow
from helpers import KEY, OUTLINE, Repo, held, posix_only

START = "# Cache\n\n## Confirmed\n\n## Rejected\n\n- Memcached\n\n## Open\n\n- How larg?\n"
FORGOTTEN = "Encrypt the backups"


class Person:
    """A clone with the commit hook, and an agent that works in it."""

    def __init__(self, origin, name, branch):
        self.repo = origin.clone(name)
        self.repo.run("pre-commit", "install", check=True)
        self.repo.git("checkout", "-b", branch)
        assert not held(self.end_turn())

    def end_turn(self):
        return json.loads(
            self.repo.installed("hook", "--agent", "claude", stdin=json.dumps(self.repo.payload())).stdout
        )

    def replace(self, old, new):
        assert old in self.repo.read(OUTLINE)
        self.repo.write(OUTLINE, self.repo.read(OUTLINE).replace(old, new))

    def decide(self, text):
        assert self.repo.guard("decide", KEY, "--add", text, "--why", "We measured it").returncode == 0

    def commit(self, *options):
        self.repo.git("add", "-A")
        return self.repo.run("git", "commit", "-m", "Discuss", *options)

    def commit_and_end_turn(self, *options):
        done = self.commit(*options)
        assert done.returncode == 0, done.stderr
        assert not held(self.end_turn())

    def open_pull_request(self, origin):
        """The Action's result, in a clone of depth 1 of the test merge."""
        branch = self.repo.git("branch", "--show-current")
        self.repo.git("push", "--force", "origin", branch)
        base, head = origin.git("rev-parse", "main", branch).split()
        origin.git("checkout", "--detach", "main")
        origin.git("merge", "--no-ff", branch)
        origin.git("update-ref", "refs/pull/1/merge", "HEAD")
        origin.git("checkout", "main")
        return action_at(origin, "refs/pull/1/merge", {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}})


def action_at(origin, ref, event):
    checkout = shallow(origin, ref)
    result = run_action(checkout, event, [sys.executable, "-m", "discuss_guard.action"])
    checkout.path.rename(checkout.path.with_name(f"checkout-{checkout.git('rev-parse', 'HEAD')}"))
    return result


def squash_merge(origin, branch):
    """The Action's result on the push to main."""
    before = origin.git("rev-parse", "main")
    origin.git("merge", "--squash", branch)
    origin.commit()
    return action_at(origin, "main", {"ref": "refs/heads/main", "before": before})


@posix_only
@pytest.mark.parametrize("is_one_left_out", [False, True])
def test_only_the_conflict_and_a_lost_decision_are_refused(tmp_path, is_one_left_out):
    origin = Repo.create(tmp_path / "origin")
    assert origin.guard("install", "pre-commit").returncode == 0
    origin.write(OUTLINE, START)
    origin.commit()
    first, second = Person(origin, "first", "store"), Person(origin, "second", "expiry")

    # The first decides, mends a typo by an amend, and adds questions.
    first.decide("Use Redis")
    first.commit_and_end_turn()
    first.replace("larg?", "lrge?")
    first.commit_and_end_turn()
    first.replace("lrge?", "large?")
    first.commit_and_end_turn("--amend")
    assert first.open_pull_request(origin).code == 0
    assert squash_merge(origin, "store").code == 0

    # Meanwhile the second has decided too, in the same place.
    second.decide("Entries expire after an hour")
    second.commit_and_end_turn()
    second.repo.git("fetch")
    assert second.repo.run("git", "rebase", "origin/main").returncode == 1
    refused = second.commit()
    assert refused.returncode == 1
    assert "error: merge-conflict" in refused.stderr
    lines = second.repo.read(OUTLINE).splitlines(keepends=True)
    second.repo.write(OUTLINE, "".join(line for line in lines if not line.startswith(("<<<", "===", ">>>"))))
    assert second.commit().returncode == 0
    second.repo.git("rebase", "--continue")
    assert not held(second.end_turn())

    # Both took the number 1. Then three commits add only questions.
    [duplicate] = second.repo.findings("--base", "origin/main")
    second.repo.paste(duplicate["fix"])
    second.commit_and_end_turn()
    for question in ("Who pays?", "Who runs it?", "Since when?"):
        second.replace("## Open\n\n", f"## Open\n\n- {question}\n")
        assert second.commit().returncode == 0
    assert not held(second.end_turn())
    assert second.open_pull_request(origin).code == 0

    if is_one_left_out:
        second.replace("## Confirmed\n\n", f"## Confirmed\n\n- {FORGOTTEN}\n")
        assert FORGOTTEN in second.end_turn()["reason"]
        refused = second.commit()
        assert (refused.returncode, FORGOTTEN in refused.stderr) == (1, True)
        assert second.commit("--no-verify").returncode == 0
    else:
        second.decide(FORGOTTEN)
        second.commit_and_end_turn()
    for result in (second.open_pull_request(origin), squash_merge(origin, "expiry")):
        assert result.code == int(is_one_left_out), result.log
        assert any("unrecorded-decision" in line for line in result.annotations) == is_one_left_out

    # What a pull brings is not the first one's work, recorded or not.
    first.repo.git("checkout", "main")
    first.repo.git("pull")
    assert not held(first.end_turn())
    first.replace("Memcached", "Memcached, as it forgets")
    first.commit_and_end_turn()
