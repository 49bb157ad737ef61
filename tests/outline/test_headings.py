"""Headings that name a discussion's conclusions, or the options that lost."""

import pytest

from discuss_guard.markdown.document import Document
from discuss_guard.outline.headings import is_about_lost_options
from discuss_guard.outline.read import read_outline


def items(text):
    return [item.text for item in read_outline(Document(f"# Cache design\n\n{text}"), None).items]


@pytest.mark.parametrize(
    "heading",
    [
        *("Conclusions", "Conclusion", "3. Key conclusions", "✅ Resolved", "Resolved questions", "Consensus reached"),
        *("Accepted", "Accepted proposals", "Approved (round 2)", "Agreements", "Round 2\n### Conclusions"),
        *("结论", "三、最终结论", "結論", "结论 / Conclusions", "共识", "已解决的问题", "已通过"),
    ],
)
def test_the_items_under_conclusions_are_read(heading):
    assert items(f"## {heading}\n- One\n") == ["One"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Unresolved", "Not approved", "No consensus", "To be approved", "Not yet resolved", "Approved (draft)"),
        *("Tentative conclusions", "Accepted file formats", "Resolved bugs", "Consensus algorithm", "Questions"),
        *("Benchmark\n### Conclusions", "Open questions\n### Resolved", "Confirmed\n### Not approved"),
        *("未解决", "初步结论", "暂无结论", "共识算法", "已确认\n### 未通过"),
    ],
)
def test_a_heading_that_only_has_such_a_word_opens_no_section(heading):
    assert items(f"## {heading}\n- One\n") == []


@pytest.mark.parametrize(
    "heading",
    [
        *("Alternatives", "Alternatives rejected", "❌ Rejected", "Considered Options", "Pros and Cons of the Options"),
        *("Other options", "Storage options considered", "Rejected approaches", "Why not Postgres?"),
        *("Alternative 2: Postgres", "Postgres (rejected)", "Option B - not chosen", "备选方案", "已放弃的方案"),
    ],
)
def test_headings_about_lost_options(heading):
    assert is_about_lost_options(heading)


@pytest.mark.parametrize(
    "heading",
    ["Decision", "Chosen option", "Command-line options", "Rejected requests are logged", "Alternative text", "方案"],
)
def test_headings_that_are_about_something_else(heading):
    assert not is_about_lost_options(heading)
