"""An outline's open and rejected points."""

import pytest

from discuss_guard.markdown.document import Document
from discuss_guard.outline.points import read_points


def points(text):
    return [(point.section, point.text) for point in read_points(Document(f"# Open\n\n{text}\n"), None)]


@pytest.mark.parametrize(
    ("heading", "section"),
    [
        *((each, "open") for each in ("Open questions", "⚪ Pending", "Deferred (2)", "Under discussion")),
        *((each, "open") for each in ("待定", "讨论中", "暂缓", "待讨论问题")),
        *((each, "rejected") for each in ("❌ Rejected / Superseded", "Dropped ideas", "已否决", "被拒绝的方案")),
        *((each, None) for each in ("Confirmed", "Archive", "Open source licence", "Notes", "拒绝服务攻击")),
    ],
)
def test_the_heading_gives_the_section(heading, section):
    assert points(f"## {heading}\n\n- Kafka") == ([(section, "Kafka")] if section else [])


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ("- Kafka is\n  heavy\n  - Needs a JVM", ["Kafka is heavy; Needs a JVM"]),
        ("- ~~Kafka~~ (heavy)", ["Kafka (heavy)"]),
        ("| Idea | Why |\n|-|-|\n| Kafka | Heavy |", ["Kafka | Heavy"]),
        ("### Kafka\n\nHeavy.\n\n### NATS", ["Kafka: Heavy.", "NATS"]),
        ("(None)\n\n<!-- - Kafka -->\n\n```\n- Kafka\n```", []),
        ("### Confirmed\n\n- Kafka", []),
    ],
)
def test_the_forms_of_a_rejected_point(body, texts):
    assert points(f"## Rejected\n\n{body}") == [("rejected", text) for text in texts]


def test_what_is_ticked_or_struck_out_is_not_open():
    assert points("## Open\n\n- [x] TTL?\n- ~~Size?~~\n- [ ] Keys?") == [("open", "Keys?")]


def test_a_label_opens_a_section_for_its_list():
    text = "## Confirmed\n\n- Redis\n\n**Rejected:**\n\n- Kafka\n\n**Storage**\n\n- Disk"
    assert points(text) == [("rejected", "Kafka")]
