"""A commit hook that is pinned to an earlier release reads the snapshot that today's stop hook writes."""

import re

from helpers import OUTLINE, SNAPSHOT

# Release 0.3.0 wrote this for the same turns. Do not change it without a new format version.
FORMAT_1 = """\
# Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.
version: 1
config:
  stale_threshold: 3
discussions:
  "2026-01-30/cache-design":
    outline: {mtime: MTIME, change_count: 2, digest: "acb189d63e159ccb"}
    decisions:
    - {name: "D01-use-redis.md", mtime: MTIME, digest: "f089e456bce632ae", last_updated_round: 1}
    notes:
    - {name: "notes.md", mtime: MTIME, digest: "03e071b71f5301ad", last_updated_round: 1, at_top: true}
    round: 3
    past: ["3be2161e0bb2f6ca 0 0 0", "8c504385294c40da 1 0 0"]
# end
"""


def test_the_stop_hook_writes_format_1(repo):
    repo.write(OUTLINE.replace("outline.md", "decisions/D01-use-redis.md"), "# Use Redis\n")
    repo.write(OUTLINE.replace("outline.md", "notes.md"), "A note\n")
    for thought in ("One", "Two", "Three"):
        repo.write(OUTLINE, f"# Topic\n\n{thought}\n")
        repo.hook()
    assert re.sub(r"mtime: \d+\.\d+", "mtime: MTIME", repo.read(SNAPSHOT)) == FORMAT_1
