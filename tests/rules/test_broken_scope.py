import pytest

from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.markdown.document import parse

ADR = "docs/adr/0001-a.md"
FILES = ("src/cache/a.py", "src/cache/b.py", "src/cache/tests/t.py", "lib/x.py", "lib/y.py", "lib/z.py")


def start(repo, globs, status="Accepted"):
    field = ", ".join(f"`{glob}`" for glob in globs.split())
    repo.write(ADR, f"# A\n\nStatus: {status}\n\nApplies to: {field}\n")
    for path in FILES:
        repo.write(path, f"# {path}\n")
    repo.commit()


def globs_after_the_fix(repo, path=ADR):
    (finding,) = repo.findings("--staged")
    assert (finding["rule"], finding["path"], finding["severity"]) == ("broken-scope", path, "warning")
    repo.paste(finding["fix"])
    assert repo.findings("--staged") == []
    return " ".join(declared_globs(parse(repo.read(path).encode())))


@pytest.mark.parametrize(
    ("globs", "change", "expected"),
    [
        (
            "lib/ src/cache/** !src/cache/tests/ later/",
            "mv src/cache src/store",
            "lib/ src/store/** !src/store/tests/ later/",
        ),
        ("src/{cache,other}/[a-b].py", "rm -r src", ""),
        ("cache/", "mv src/cache src/store", "src/store/"),
        ("src/cache/a.py", "mv src/cache/a.py c.py", "/c.py"),
        ("src/cache/a*.py", "mv src/cache/a.py src/cache/a.pyi", "src/cache/a*.pyi"),
        ("src/cache/tests/**", "mv src/cache/tests/t.py lib", "lib/t.py"),
        ("src/cache/** !tests/ lib/", "rm src/cache/a.py src/cache/b.py", "!tests/ lib/"),
        ("src/cache/** !tests/", "rm -r src", ""),
    ],
)
def test_the_pasted_fix_clears_it(repo, globs, change, expected):
    start(repo, globs)
    repo.git(*change.split())
    assert globs_after_the_fix(repo) == expected


@pytest.mark.parametrize(
    ("change", "expected"), [("mv src/cache src/store", "src/store/** lib/"), ("rm -r src lib", "")]
)
def test_inherited_patterns(repo, change, expected):
    repo.write("docs/adr/0002-b.md", "# B\n\nStatus: Accepted\n")
    start(repo, "src/cache/** lib/", status="Superseded by [B](0002-b.md)")
    repo.git(*change.split())
    assert globs_after_the_fix(repo, "docs/adr/0002-b.md") == expected


@pytest.mark.parametrize(
    ("globs", "status"),
    [
        ("src/**", "Accepted"),
        ("later/", "Accepted"),
        ("src/cache/ !src/cache/", "Accepted"),
        ("src/cache/", "Deprecated"),
    ],
)
def test_no_finding(repo, globs, status):
    start(repo, globs, status)
    repo.git("mv", "src/cache", "src/store")
    assert repo.findings("--staged") == []


def test_on_disk_and_in_a_commit(repo):
    start(repo, "lib/")
    (repo.path / "lib").rename(repo.path / "core")
    assert [each["rule"] for each in repo.findings()] == ["broken-scope"]
    repo.commit()
    (finding,) = repo.findings("--clock", "git", "--base", "HEAD~1")
    assert "--applies-to /core/ " in finding["fix"]
