"""The name of the next decision."""

import pytest

from discuss_guard.decisions.ids import next_name
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.layout import Layout


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([], "decisions/D01-use-缓存.md"),
        (["decisions/01-a.md", "decisions/09-b.md"], "decisions/10-use-缓存.md"),
        (["decisions/D04-07-a.md", "decisions/D-b.md"], "decisions/D08-use-缓存.md"),
        (["decisions/D01-a.md", "decisions/ISO-8601-dates.md", "decisions/404-page.md"], "decisions/D02-use-缓存.md"),
        (["decisions/099-a.md", "decisions/100-b.md"], "decisions/101-use-缓存.md"),
        (["decisions/D01.a.md"], "decisions/D02-use-缓存.md"),
        (["decisions/D01-2026-01-30-a.md", "decisions/dec-12-meeting.md"], "decisions/D02-use-缓存.md"),
        (["D08-a.md"], "D09-use-缓存.md"),
        (["decisions/0003_a.md"], "decisions/0004_use_缓存.md"),
        (["decisions/ADR-012-a.md"], "decisions/ADR-013-use-缓存.md"),
        (["decisions/old/D07-a.md", "notes/99-a.md"], "decisions/D08-use-缓存.md"),
    ],
)
def test_the_next_name_follows_the_folders_style(names, expected):
    assert next_name(names, "../Use: 缓存!", Layout(Config()).is_decision) == expected


def test_a_title_that_starts_with_a_number_makes_no_range():
    assert (
        next_name(["decisions/D01-a.md"], "10 seconds", Layout(Config()).is_decision) == "decisions/D02--10-seconds.md"
    )


@pytest.mark.parametrize(("title", "name"), [("कैश नीति", "कैश-नीति"), ("Cafe\u0301 ⚠️ ที่เก็บ", "café-ที่เก็บ")])
def test_a_name_keeps_its_vowel_marks(title, name):
    assert next_name([], title, Layout(Config()).is_decision) == f"decisions/D01-{name}.md"
