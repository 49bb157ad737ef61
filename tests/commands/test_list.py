"""The `list` command."""

import pytest
from rich.cells import cell_len

from helpers import KEY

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
        }
    ]


def test_words_keep_title_hits_first_and_show_the_line(adrs):
    assert adrs.guard("list", "REDIS").stdout.splitlines() == [
        "Status      Date        Decision",
        "superseded  2025-01-01  Use Redis",
        "                        docs/adr/0001-store.md",
        "                        Successor: 0002-store.md",
        "confirmed   2025-06-01  Use Postgres",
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
