"""The `list` command."""

import pytest
from rich.cells import cell_len

from helpers import KEY, OUTLINE, confirmed

CHINESE = "缓存策略：使用两级缓存并且在启动时预热所有租户的热点数据以降低延迟"


@pytest.fixture
def adrs(folder):
    folder.write(
        "docs/adr/0001-store.md", "# 1. Use Redis\n\nDate: 2025-01-01\n\n## Status\n\nSuperseded by ADR-0002\n"
    )
    folder.write(
        "docs/adr/0002-store.md", "# 2. Use Postgres\n\nDate: 2025-06-01\n\nStatus: Accepted\n\nRedis lost data.\n"
    )
    for name in ("template.md", "0000-adr-template.md", "index.md", "README.md", "AGENTS.md", "a.png"):
        folder.write(f"docs/adr/{name}", "# No decision\n")
    return folder


def test_json_needs_neither_git_nor_a_root(adrs):
    assert adrs.report("list", cwd="docs")["decisions"][1:] == [
        {
            "title": "Use Redis",
            "status": "superseded",
            "date": "2025-01-01",
            "superseded_by": "docs/adr/0002-store.md",
            "path": "docs/adr/0001-store.md",
            "discussion": None,
            "id": "ADR-0001",
            "in_force": False,
            "status_text": "Superseded by ADR-0002",
            "statement": None,
            "reason": None,
            "applies_to": [],
        }
    ]


def test_words_keep_title_hits_first_and_show_the_line(adrs):
    assert adrs.guard("list", "REDIS").stdout.splitlines() == [
        "Status      Date        Decision",
        "Superseded  2025-01-01  Use Redis",
        "                        docs/adr/0001-store.md",
        "                        Successor: 0002-store.md",
        "Accepted    2025-06-01  Use Postgres",
        "                        docs/adr/0002-store.md",
        "                        Line 7: Redis lost data.",
    ]
    assert [each["title"] for each in adrs.report("list", "redis", "postgres")["decisions"]] == ["Use Postgres"]
    assert "No decision has" in adrs.guard("list", "kafka").stdout


def test_the_table_fits_80_columns_and_titles_stay_text(adrs):
    adrs.edit()
    adrs.write(f".discuss/{KEY}/decisions/D01-two-levels-of-cache.md", f"# {CHINESE}\n")
    adrs.write(f".discuss/{KEY}/decisions/D02-b.md", "# [bold]x \x1b[31m ##[error]\n")
    output = adrs.guard("list", env={"COLUMNS": "80"}).stdout
    assert max(map(cell_len, output.splitlines())) <= 80
    assert CHINESE in "".join(output.split())
    assert "[bold]x \\x1b[31m ##\\[error]" in output


@pytest.mark.parametrize(
    "text",
    [
        *("10 - 20 workers", "404: return JSON", "D3 charts", "Export from `__init__.py`", "Status: draft by default"),
        *("Superseded by: [[D01]]", "Escape `&amp;` and `<!--`", "Use C#", "`*.py` and `_a_`"),
    ],
)
@pytest.mark.parametrize("arguments", [["--item", "5"], ["TEXT"]])
def test_what_decide_wrote_reads_back_whole(folder, text, arguments):
    plain = text.replace("`", "")
    folder.write(OUTLINE, confirmed(text))
    folder.guard("decide", KEY, *(each.replace("TEXT", plain) for each in arguments), "--why", "Status: Rejected")
    (decision,) = folder.report("list")["decisions"]
    assert (decision["title"], decision["status"]) == (plain, "confirmed")


def test_a_discussion_one_level_deep_has_decisions(repo):
    repo.write(".discuss/cache/outline.md", confirmed("Use Redis"))
    repo.commit()
    repo.guard("decide", "cache", "--item", "Redis", "--why", "Fast")
    assert repo.guard("decide", "cache", "Use none", "--supersedes", "D01", "--why", "Simple").returncode == 0
    assert [each["discussion"] for each in repo.report("list")["decisions"]] == ["cache", "cache"]
    assert [each["kind"] for each in repo.report("check", "--base", "HEAD")["changes"]] == ["decision-added"] * 2


@pytest.mark.parametrize("name", ["0001-short-title.template.md", "0001-a.tmpl.md"])
def test_a_template_with_a_number_is_no_decision(folder, name):
    folder.write(f"docs/adr/{name}", "# Title\n\nText\n")
    assert folder.report("list")["decisions"] == []


def titles(folder, *words):
    return [each["title"] for each in folder.report("list", *words)["decisions"]]


@pytest.mark.parametrize(("word", "found"), [("caching", 1), ("retry", 1), ("ache", 1), ("cachet", 0)])
def test_a_word_finds_its_other_forms_and_longer_words(folder, word, found):
    folder.write("docs/adr/0001-a.md", "# Keep a cache\n\nIt saves retries.\n")
    assert len(titles(folder, word)) == found


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        *((words, ["Old", "Unlike ADR-0068"]) for words in ("ADR-68", "ADR 68", "adr-0068")),
        *((words, ["Third"]) for words in ("D03", "d3", "D3 third")),
        *((words, []) for words in ("ADR-6", "ADR-3", "D68", "ADR-68 kafka")),
    ],
)
def test_an_id_finds_its_decision_first_and_no_other_number(folder, words, expected):
    folder.write("docs/adr/0068-a.md", "# 68. Old\n")
    folder.write("docs/adr/0070-b.md", "# Unlike ADR-0068\n\nSee D30.\n")
    folder.write(OUTLINE, confirmed("Third"))
    folder.write(f".discuss/{KEY}/decisions/D03-c.md", "# Third\n")
    assert titles(folder, *words.split()) == expected


def test_rejected_and_open_points_come_below_the_decisions(adrs):
    adrs.write(OUTLINE, "# Cache\n\n## Open\n\n- Shard Postgres?\n- TTL?\n\n## Rejected\n\n- Postgres queues\n")
    assert adrs.guard("list", "postgres").stdout.splitlines()[3:] == [
        "",
        "Section   Point in an outline",
        "rejected  Postgres queues",
        f"          {OUTLINE}:10",
        "open      Shard Postgres?",
        f"          {OUTLINE}:5",
    ]
    point = {"section": "open", "text": "Shard Postgres?", "path": OUTLINE, "line": 5}
    assert adrs.report("list", "sharding") == {"schema": 1, "decisions": [], "points": [point]}
    assert adrs.report("list")["points"] == []


def test_a_partly_superseded_record_shows_what_is_in_force(folder):
    folder.write(OUTLINE, confirmed("Use Redis", "Expire hourly"))
    folder.guard("decide", KEY, "Cache", "--item", "Redis", "--item", "hourly", "--why", "Fast")
    folder.guard("decide", KEY, "--add", "Use Postgres", "--replaces", "Redis", "--why", "Simple")
    lines = [line.strip() for line in folder.guard("list").stdout.splitlines()]
    assert [line for line in lines if line.startswith("In force")] == ["In force: Expire hourly"]
