"""Reading a decision's patterns, and matching paths against them."""

import subprocess

import pytest

from discuss_guard.decisions.pattern_match import excludes, fits
from discuss_guard.decisions.pattern_syntax import BadPattern, translate, typed_globs
from discuss_guard.decisions.patterns import read_patterns, with_globs
from discuss_guard.markdown.document import Document

pytestmark = pytest.mark.filterwarnings("error")


def read(body="", top=""):
    front_matter = f"---\n{top}\n---\n" if top else ""
    return read_patterns(Document(f"{front_matter}# A\n\n{body}\n"))


@pytest.mark.parametrize(
    ("value", "globs"),
    [
        ("`src/a.py`.", ["src/a.py"]),
        ("src/ (all files)", ["src/"]),
        ("`lib/`, src/", ["lib/", "src/"]),
        ("everything in `my docs/`", ["my docs/"]),
        ("src/**/*.{ts,tsx}, Makefile", ["src/**/*.{ts,tsx}", "Makefile"]),
        ("app/(shop)/[id]/page.tsx", ["app/(shop)/[id]/page.tsx"]),
        ("[`src/a.py`](../a.py), ~~old/~~ lib/", ["src/a.py", "lib/"]),
        ("all services", []),
        ("`**`", []),
    ],
)
def test_the_forms_of_a_field(value, globs):
    patterns = read(f"Applies to: {value}")
    assert (patterns.globs, patterns.problems) == (globs, [])


@pytest.mark.parametrize(
    ("body", "globs", "line", "words"),
    [
        ("Applies to: `src/` (except `src/old/`)", ["src/"], 3, "To exclude"),
        ("Applies to: all that is in src/", [], 3, "backticks"),
        ('Applies to: "src/cache/"', [], 3, "backticks"),
        ("Applies to: src/a.py.", [], 3, "backticks"),
        ("Applies to: `lib/` and src/", ["lib/"], 3, "backticks"),
        ("Applies to: lib/ and src/", [], 3, "backticks"),
        ('Applies to: ["src/**"]', [], 3, "backticks"),
        ("Applies to:\n\n```text\nsrc/**\n```", [], 5, "backticks"),
        ("## Why\n\nFast.\n\nApplies to: `src/`", [], 7, "below the title"),
        ("## Applies to\n\n- `src/`\n- `f[[:digit:]].py`", ["src/", "f[[:digit:]].py"], 6, "brackets"),
        ("Applies to: " + ", ".join(f"`packages/a{n}/**`" for n in range(1000)), [], 3, "limit of 10,000"),
        ("## Applies to\n\n" + ", ".join(f"`packages/a{n}/**`" for n in range(1000)), [], 5, "limit of 10,000"),
    ],
    ids=range(12),
)
def test_what_cannot_be_read_is_a_problem_with_its_line(body, globs, line, words):
    patterns = read(body)
    (problem,) = patterns.problems
    assert (patterns.globs, problem.line, words in problem.message) == (globs, line, True)


@pytest.mark.parametrize(
    ("top", "globs"),
    [
        ("affects: [src/**]", ["src/**"]),
        ("files: [*.py, !a.py]", ["*.py", "!a.py"]),
        (
            "affects:\n- {type: path, pattern: a/old/**, negate: true}\n- {type: path, pattern: '*.py'}\n"
            "- {type: path, pattern: b/**, repo: other}\n- {type: package, pattern: c}",
            ["/*.py", "!a/old/**"],
        ),
    ],
)
def test_front_matter(top, globs):
    assert read(top=top).globs == globs


def test_patterns_fit_what_they_fit_in_git(tmp_path):
    paths = ["a.py", "src/a.py", "src/sub/a.py", "src/sub/b.js", "lib/src/c.py", "f1.py", "a/b", "axb", "a b/ü.md"]
    globs = ["src", "src/", "/src", "src/*", "src/**", "src/*/", "src/**/", "src/*.py", "src/**/*.py"]
    globs += ["**/src", "**/sub/**", "*.py", "/*.py", "*/", "*/*.py"]
    globs += ["f[0-9].py", "f?.py", "a[!y]b", "a**b", "a b/", "?/b", "*.[jp][sy]", "s*/s*"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for glob in globs:
        (tmp_path / ".gitignore").write_text(glob)
        command = ["git", "check-ignore", "-z", "--stdin"]
        done = subprocess.run(command, cwd=tmp_path, input="\0".join(paths), capture_output=True, encoding="utf-8")
        assert [path for path in paths if fits(translate(glob), path)] == done.stdout.split("\0")[:-1], glob


@pytest.mark.parametrize(
    ("glob", "path"),
    [
        ("src/**/*.{ts,tsx}", "src/a/b.tsx"),
        ("{lib,src/{a,b}}/", "src/b/c.py"),
        ("{a,b}.py", "{a,b}.py"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx"),
        ("app/[post-id]/**", "app/[post-id]/page.tsx"),
        ("app/[[...slug]]/", "app/[[...slug]]/page.tsx"),
    ],
)
def test_braces_and_names_with_brackets(glob, path):
    assert fits(translate(glob), path)
    assert excludes(translate(f"!{glob}"), path)
    assert not fits(translate(glob), "src/c.js")
    assert not excludes(translate(glob), "src/c.js")


@pytest.mark.parametrize(
    ("typed", "globs"),
    [
        ("**/*.yml, **/*.yaml", ["**/*.yml", "**/*.yaml"]),
        ("*.{a, b}", ["*.{a,b}"]),
        ("my docs/", ["my docs/"]),
        ("/home/me/app/src/a.py", ["src/a.py"]),
        ("!/home/me/app/a.py", ["!/a.py"]),
        ("/src/", ["/src/"]),
        ("**", []),
    ],
)
def test_a_typed_pattern(typed, globs):
    assert typed_globs(typed, "/home/me/app") == globs


@pytest.mark.parametrize(
    "typed",
    ["f[[:digit:]].py", "**/*a*a*a*a*a*a*a*a*a*a*b", "{a,b}" * 30, "a[", "[z-a]", "../a", "/home/me/other", "#a", " "],
)
def test_a_typed_pattern_that_is_refused(typed):
    with pytest.raises(BadPattern):
        typed_globs(typed, "/home/me/app")


@pytest.mark.parametrize(
    "text",
    [
        "# A\n\n- Date: 2026-01-02\n- Applies to: `src/`\n",
        "# A\n\n## Applies to\n\n- src/\n",
        "---\nfiles: src/\n---\n# A\n",
    ],
)
def test_an_added_pattern_goes_last_and_so_excludes(text):
    added = Document(with_globs(Document(text), ["src/", "!src/old/"]))
    assert read_patterns(added).globs == ["src/", "!src/old/"]
    assert with_globs(added, ["!src/old/"]) == added.text
