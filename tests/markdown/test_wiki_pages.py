"""The index of wiki pages."""

import pytest

from discuss_guard.markdown.links import WikiPages, is_wiki_page

PATHS = ["docs/adr/0001-Café.md", ".discuss/a/notes/0001-cafe\u0301.md", "docs/x0001-café.md", "docs/plan.txt"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("0001-café", PATHS[:2]),
        ("0001-CAFÉ.md", PATHS[:2]),
        ("../adr/0001-café", PATHS[:1]),
        ("dr/0001-café", []),
        ("plan.txt", PATHS[3:]),
        ("plan", []),
        ("", []),
    ],
)
def test_the_index_finds_what_a_comparison_of_each_path_finds(name, expected):
    assert WikiPages(PATHS).named(name) == expected
    assert [path for path in PATHS if is_wiki_page(path, name)] == expected
