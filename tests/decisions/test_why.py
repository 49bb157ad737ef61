"""Which decisions apply to a file: in `why`, and in the reports under --base."""

import os

import mdformat
import pytest

from helpers import KEY, OUTLINE, assert_refused, confirmed

ADR = "docs/adr/0004-use-redis.md"


def adr(body="", top="", status="Accepted", title="4. Use Redis"):
    return f"{top}# {title}\n\nStatus: {status}\n\n{body}\n\n## Why\n\nWe run it. It is fast.\n"


def ways(repo, path, **options):
    (file,) = repo.report("why", path, **options)["files"]
    return [(each["path"].rpartition("/")[2][:4], each["by"]) for each in file["decisions"]]


@pytest.mark.parametrize(
    "text",
    [
        adr("Applies to: `src/**/*.py`, `!src/tests/`"),
        adr("- **Applies to**: src/**/*.py, !src/tests/**"),
        adr("Files: src/**/*.py !**/tests/*"),
        adr("## Applies to\n\n- `src/` (all of it)\n- `!tests/`\n- `!*.js`"),
        adr("Applies to:\n\n- ./src/**/*.py\n- !src/tests"),
        adr(top="---\napplies-to: ['src/**/*.py', '!src/tests']\n---\n"),
        adr(top="---\nfiles:\n  - src/**/*.py\n  - !src/tests\n---\n"),
        adr(top="---\napplies_to: src/*.py, src/a/*.py\n---\n"),
        adr(
            top="---\naffects:\n  - {type: path, pattern: 'src/**/*.py'}\n  - {type: package, pattern: '*.js'}\n"
            "  - type: path\n    pattern: src/tests/**\n    negate: true\n---\n"
        ),
    ],
)
@pytest.mark.parametrize("wrap", [None, 10])
def test_declared(folder, text, wrap):
    if wrap and not text.startswith("---"):
        text = mdformat.text(text, options={"wrap": wrap})
    folder.write(ADR, text)
    assert ways(folder, "src/new.py") == ways(folder, "src/a/b.py") == [("0004", "declared")]
    assert ways(folder, "src/tests/a.py") == ways(folder, "src/a.js") == ways(folder, ADR) == []


@pytest.mark.parametrize(
    ("text", "is_cited"),
    [
        *((text, True) for text in ("ADR-0004", "see adr 4.", "@adr 0004", "见0004-use-redis.md", f"../{ADR}#why")),
        *((text, False) for text in ("D04", "0004", "ADR-40", "quadr 4", "ADR-7", "design.md", "x0004-use-redis.md")),
        ("adr/design.md", True),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_cited(folder, text, is_cited, encoding):
    for name in (ADR, "docs/adr/0007-a.md", "docs/adr/0007-b.md", "docs/adr/design.md"):
        folder.write(name, adr(name))
    folder.write("src/a.py", f"# {text}\n".encode(encoding))
    assert [by for _, by in ways(folder, "src/a.py")] == ["cited"] * is_cited


MANY = " ".join(f"`lib/part{number}.py`" for number in range(10))


@pytest.mark.parametrize(
    ("body", "is_named"),
    [
        *((body, True) for body in ("`src/cache/db.py`", "`cache/db.py:12`", "[it](../../src/cache/db.py#L3)")),
        ("[it](https://example.invalid/a/b/blob/main/src/cache/db.py)", True),
        *((body, False) for body in ("`db.py`", "src/cache/db.py", "`src/cache/`", "`src/**`", "`he/db.py`")),
        ("## Context and Problem Statement\n\n`src/cache/db.py`", False),
        ("```\n`src/cache/db.py`\n```", False),
        (f"`src/cache/db.py` {MANY}", False),
    ],
)
def test_named(folder, body, is_named):
    folder.write(ADR, adr(f"{body}\n\n## More\n\n`web/package.json` `README.md` `uv.lock`"))
    assert ways(folder, "src/cache/db.py") == [("0004", "named")] * is_named
    assert ways(folder, "web/package.json") == ways(folder, "README.md") == ways(folder, "uv.lock") == []


def test_an_items_code_names_its_file(folder):
    folder.write(OUTLINE, confirmed("Keep `src/a_b.py` synchronous"))
    folder.guard("decide", KEY, "--item", "5", "--why", "Simple")
    assert ways(folder, "src/a_b.py") == [("D01-", "named")]


def test_only_what_is_in_force_and_in_order(folder):
    declares = "Applies to: `src/`"
    for number, status in enumerate(["Rejected", "Proposed", "Deprecated", "Superseded by ADR-5"], 1):
        folder.write(f"docs/adr/000{number}-a.md", adr(declares, status=status))
    folder.write("docs/adr/0005-a.md", adr(status="Superseded by ADR-6"))
    folder.write("docs/adr/0006-a.md", adr())
    folder.write("docs/adr/0007-a.md", adr(declares, status="Done"))
    folder.write("docs/adr/0008-a.md", adr())
    folder.write("docs/adr/0009-a.md", adr("`src/a.py`"))
    folder.write("src/a.py", "ADR-8, ADR-7")
    assert ways(folder, "a.py", cwd="src") == [
        ("0007", "declared"),
        ("0006", "declared"),
        ("0008", "cited"),
        ("0009", "named"),
    ]


def test_the_answer_for_a_folder(repo):
    repo.write(ADR, adr("Applies to: `*.py`", title="4. Use \x1b[31mRedis"))
    for name in ("src/a.py", "src/b.py", "src/c.js", "src/ignored.py"):
        repo.write(name, "x")
    repo.write(".gitignore", "ignored.py")
    assert repo.guard("why", "src").stdout.splitlines() == [
        "src/a.py",
        "src/b.py",
        "  Use \\x1b[31mRedis",
        "    Why: We run it.",
        f"    {ADR} (declared)",
        "",
        "No decision applies to src/c.js.",
    ]
    (listed,) = repo.report("list")["decisions"]
    assert repo.report("why", "src")["files"][0]["decisions"] == [listed | {"by": "declared"}]
    assert_refused(repo.guard("why", "../elsewhere"), "outside")


def test_a_file_of_a_nested_workspace_gets_both(repo):
    repo.write(ADR, adr("Applies to: `app/`"))
    repo.write(f"app/.discuss/{KEY}/outline.md", "x")
    repo.write(f"app/.discuss/{KEY}/decisions/D01-a.md", adr("`src/a.py`"))
    assert ways(repo, "app/src/a.py") == [("D01-", "named"), ("0004", "declared")]


@pytest.mark.parametrize("pattern", ["src/[z-a].py", "!", "src\\cache", "../other", "src/[a"])
def test_a_bad_pattern_is_named_and_stops_nothing(folder, pattern):
    folder.write(ADR, adr(f"Applies to: `{pattern}`, `src/`"))
    done = folder.guard("why", "src/a.py")
    assert (done.returncode, "Use Redis" in done.stdout) == (0, True)
    assert f"{ADR}:5: the pattern {pattern} is left out" in done.stderr


@pytest.mark.parametrize("mode", ["disk", "staged", "commit"])
def test_the_decisions_that_apply_to_a_change(repo, mode):
    repo.edit()
    for number in range(1, 9):
        repo.write(f"docs/adr/000{number}-a.md", adr("Applies to: `lib/`" if number > 2 else "", title="A | <b> @x"))
    code = "# ADR-1\n" + "pass\n" * 20 + "# ADR-2\n"
    repo.write('src/缓存 "a".py', code)
    base = repo.commit()
    repo.write('src/缓存 "a".py', f"{code}more\n")
    repo.write("lib/new.py", "x")
    repo.write("docs/adr/0008-a.md", adr("Applies to: `lib/`", title="Edited"))
    options = ["--base", base, *{"disk": [], "staged": ["--staged"], "commit": ["--clock", "git"]}[mode]]
    if mode != "disk":
        repo.commit() if mode == "commit" else repo.git("add", ".")

    found = [(each["path"][-6], each["by"], each["files"]) for each in repo.report("check", *options)["applicable"]]
    assert found == [*((n, "declared", ["lib/new.py"]) for n in "76543"), ("2", "cited", ['src/缓存 "a".py'])]
    for format in ("text", "markdown"):
        done = repo.guard("check", *options, "--format", format)
        assert (done.returncode, "And 1 more" in done.stdout, "0002-a" in done.stdout) == (
            0,
            True,
            format == "markdown",
        )
    assert "| [A \\| \\@<!---->x](docs/adr/0007-a.md) | We run it. | lib/new.py (declared) |" in done.stdout


def test_decide_declares_and_warns_and_its_successor_inherits(repo):
    repo.write("src/a.py", "x")
    patterns = [word for glob in ("src/**", "!src/tests", "lib/*.py") for word in ("--applies-to", glob)]
    done = repo.guard("decide", KEY, "--add", "Use Redis", "--why", "Fast", *patterns)
    assert done.returncode == 0
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        "No file fits lib/*.py yet. It is read as in .gitignore, from the workspace's folder.",
    ]
    assert (ways(repo, "src/a.py"), ways(repo, "src/tests/a.py")) == ([("D01-", "declared")], [])
    repo.guard("decide", KEY, "--add", "Use S3", "--replaces", "Redis", "--why", "Cheap")
    assert ways(repo, "src/a.py") == [("D02-", "declared")]
    repo.guard("decide", KEY, "--item", "S3", "--amend", "--applies-to", "web/")
    assert (ways(repo, "src/a.py"), ways(repo, "web/a.js")) == ([], [("D02-", "declared")])


@pytest.mark.parametrize(
    ("mention", "path"),
    [
        ("[it](../../src/my%20file.py#L3)", "src/my file.py"),
        ("[it](<../../my app/a b.py>)", "my app/a b.py"),
        ("[it](https://example.com/o/r/blob/main/src/caf%C3%A9.py)", "src/café.py"),
        ("`src/My App/my file.py`", "src/My App/my file.py"),
        ("`app/routes/$id.tsx`", "app/routes/$id.tsx"),
    ],
)
@pytest.mark.parametrize("other_files", [0, 60])
def test_a_named_file_may_have_spaces_and_signs(folder, mention, path, other_files):
    commands = " ".join(f"`python src/m{index}.py` `$HOME/m{index}.py`" for index in range(11))
    folder.write(ADR, adr(f"See {mention} and {commands}."))
    report = folder.report("why", path, *(f"other{index}.py" for index in range(other_files)))
    assert [each["by"] for each in report["files"][0]["decisions"]] == ["named"]


@pytest.mark.parametrize(
    "citation", ["docs/adr/0004-use rédis.md", "0004-use rédis.md", "https://example.com/0004-use%20r%C3%A9dis.md#why"]
)
def test_a_cited_name_may_have_spaces_or_be_percent_encoded(folder, citation):
    folder.write("docs/adr/0004-use rédis.md", adr())
    folder.write("a.py", f"# See {citation}\n")
    assert ways(folder, "a.py") == [("0004", "cited")]


def test_a_file_that_cannot_be_read_does_not_pass_for_one_without_decisions(folder):
    folder.write(ADR, adr())
    folder.write("src/a.py", "# ADR-0004\n")
    (folder.path / "src/a.py").chmod(0)
    if os.access(folder.path / "src/a.py", os.R_OK):
        pytest.skip("needs permissions that bind")
    done = folder.guard("why", "src")
    assert done.returncode == 2
    assert "src/a.py cannot be read" in done.stderr


def test_why_follows_only_urls_into_this_repository(repo):
    repo.git("remote", "add", "origin", "https://example.com/acme/shop.git")
    for name in ("0001-a.md", "0002-b.md", "0003-c.md"):
        repo.write(f"docs/adr/{name}", f"# {name}\n")
    url = "https://example.com/acme/{}/blob/main/docs/adr/{}"
    repo.write("a.md", f"{url.format('shop', '0001-a.md')}\n{url.format('cloud', '0002-b.md')}\n```\nADR-3\n```\n")
    output = repo.guard("why", "a.md").stdout
    assert [name for name in ("0001-a.md", "0002-b.md", "0003-c.md") if name in output] == ["0001-a.md"]
