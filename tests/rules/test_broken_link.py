"""The rule broken-link."""

import pytest

from discuss_guard.rules import broken_link, run_rules
from helpers import KEY, OUTLINE
from in_memory import discussion

FOLDER = f".discuss/{KEY}"


@pytest.mark.parametrize("args", [["--clock", "git"], ["--clock", "mtime"], [], ["--staged"]])
def test_broken_links(repo, args):
    repo.write("src/main.py", "x")
    repo.record()
    fine = ["../../../src/main.py:12", "../../../src", "#top", "mailto:a@example.invalid", "//host/x.md", "event"]
    fine += ["ctx, event.data", "since v2.0"]
    fine += ["{name}.md", "/docs/x.md", "../../../../sibling/x.md", "decisions/D01-use-redis.md?plain=1"]
    broken = ["D01-use-redis.md#why", "decisions/D01-old-name.md", "src/main.py", "gone.png"]
    repo.write(OUTLINE, "".join(f"[a]({target})\n\n" for target in broken + fine))
    repo.write(f"{FOLDER}/decisions/D02-b.md", "# B\n[back](outline.md)\n")
    repo.write(f"{FOLDER}/notes/a.md", "[not checked](gone.md)\n")
    repo.git("add", ".") if "--staged" in args else repo.commit()
    assert [(f["path"].removeprefix(f"{FOLDER}/"), f["line"], f["fix"]) for f in repo.findings(*args)] == [
        ("decisions/D02-b.md", 2, "Change the link to ../outline.md"),
        ("outline.md", 1, "Change the link to decisions/D01-use-redis.md#why"),
        ("outline.md", 3, "Change the link to decisions/D01-use-redis.md"),
        ("outline.md", 5, "Change the link to ../../../src/main.py"),
        ("outline.md", 7, "Write that file, or correct or remove the link"),
    ]


NAMES = ("outline.md", "decisions/D01-keys.md", "decisions/D02-store.md", "notes/research.md")
OTHER = {f"../../earlier/login/{name}": "x" for name in NAMES}


@pytest.mark.parametrize(
    ("target", "suggestion"),
    [
        ("../earlier/login/outline.md", "../../earlier/login/outline.md"),
        ("../earlier/login/decisions/D01-keys.md", "../../earlier/login/decisions/D01-keys.md"),
        ("../login/decisions/D01-keys.md", "../../earlier/login/decisions/D01-keys.md"),
        ("../../wrong-day/login/outline.md", None),
        ("../../docs/adr/0001-a.md", "../../../docs/adr/0001-a.md"),
        ("notes/D01-store.md", "decisions/D01-store.md"),
        ("decisions/D02-store.md", "decisions/D01-store.md"),
        ("decisions/D01-keys.md", "../../earlier/login/decisions/D01-keys.md"),
        ("notes/research.md", None),
        ("../earlier/gone/outline.md", None),
        ("../earlier/gone/decisions/D01-other.md", None),
        ("../../../docs/adr/0001-renamed.md", None),
    ],
)
def test_the_suggestion_is_the_one_file_that_is_like_the_target(target, suggestion):
    files = {**OTHER, "decisions/D01-store.md": "x", "../../../docs/adr/0001-a.md": "x"}
    (finding,) = run_rules(discussion(f"[a]({target})", files), [broken_link.RULE])
    assert finding.fixes[0].advice.partition("Change the link to ")[2] == (suggestion or "")
