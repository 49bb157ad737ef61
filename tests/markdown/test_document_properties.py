"""What holds for every reader and writer of Markdown, on seeded random files."""

import os
import random

import mdformat
import pytest

from discuss_guard.decisions.edits import with_superseded_status
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.record_text import prose_of
from discuss_guard.markdown.commonmark import Span
from discuss_guard.markdown.document import Document, find_wiki_links
from discuss_guard.outline.edits import with_links
from discuss_guard.outline.read import read_outline
from discuss_guard.outline.sections import have_same_sections, is_finished
from discuss_guard.outline.waivers import read_waivers
from discuss_guard.text.terms import terms_of

SEEDS = range(int(os.environ.get("SEEDS", 40)))
WORDS = [
    "Redis",
    "keeps",
    "the",
    "tenant's",
    "`a_b`",
    "keys",
    "*warm*",
    "缓存",
    "for",
    "5",
    "minutes",
    "&",
    "[doc](a.md)",
]
LABELS = ["**{}**: {}", "**{}:** {}", "{}: {}"]
STATUSES = ["Accepted", "✅ Confirmed", "Complete", "Partially Superseded by D04", "Superseded by [D02: B](b.md)"]
SYNTAX = "Status: Rejected\n## Confirmed\n- 2026-01-30: Hidden [a](x.md) [[D09]]\n  - item\nSupersedes: D07"


def sentence(rng):
    return " ".join(["Use", *rng.choices(WORDS, k=rng.randint(2, 14)), "now"])


def fields(rng):
    pairs = [("Status", rng.choice(STATUSES)), ("Decision Date", "2026-01-30"), ("Supersedes", "D01, [[D03]]")]
    rng.shuffle(pairs)
    lines = [rng.choice(LABELS).format(*pair) for pair in pairs]
    return rng.choice(
        [
            "\n".join(lines),
            "\n".join(f"- {line}" for line in lines),
            "\n".join(f"> {line}" for line in lines),
            "\n\n".join(f"## {label}\n\n{value}" for label, value in pairs),
            "| Field | Value |\n|-|-|\n" + "\n".join(f"| {label} | {value} |" for label, value in pairs),
        ]
    )


def points(rng):
    form = rng.choice(
        [
            "- {1}",
            "{0}. {1}\n   - {2}",
            "### D{0}: {1}\n\n{2}\n",
            "**D{0}**: {1}",
            "D{0}: {1}",
            "- {1} [[D0{0}]]\n\n  {2}",
        ]
    )
    return "\n".join(form.format(number, sentence(rng), sentence(rng)) for number in range(1, 4))


def blocks(rng):
    """One file that is an outline, a decision and a list of waivers at once."""
    waiver = f"* 2026-01-30: {sentence(rng)}\n  * {sentence(rng)}"
    return [
        f"# {sentence(rng)}",
        fields(rng),
        "## Confirmed",
        points(rng),
        "## Waivers",
        waiver,
        "## Why",
        sentence(rng),
    ]


def reading(text):
    """All that we read, but for line numbers."""
    document = Document(text)
    outline = read_outline(document, None)
    return {
        "items": [(item.text, item.terms, item.links, item.wiki_links) for item in outline.items],
        "finished": is_finished(document, None),
        "decision": read_decision(document)._replace(status_line=0),
        "waivers": [waiver[1:] for waiver in read_waivers(document)],
        "links": ([link.target for link in document.links], find_wiki_links(text.encode())),
        "terms": terms_of(" ".join(text for block, text in prose_of(document) if not block.is_literal)),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_no_formatter_changes_what_we_read(seed):
    rng = random.Random(seed)
    text = "\n\n".join(blocks(rng)) + "\n"
    assert len(reading(text)["items"]) == 3
    assert reading(text)["decision"].status
    for wrap in ("no", 2, rng.randint(10, 100)):
        assert reading(mdformat.text(text, options={"wrap": wrap}, extensions={"gfm"})) == reading(text), wrap


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("around", ["````\n```\n{}\n```\n````", "~~~\n{}\n~~~", "<!--\n{}\n-->", "`{}`"])
def test_text_in_a_fence_a_comment_or_inline_code_changes_nothing(seed, around):
    """Its words may still match an item, as a reader sees those of code."""
    rng = random.Random(seed)
    parts = blocks(rng)
    place = rng.choice([1, 2, 5, 6, 7, 8])
    hidden = SYNTAX.replace("\n", " ") if around.startswith("`{") else SYNTAX
    before, after = (
        reading("\n\n".join(parts)),
        reading("\n\n".join([*parts[:place], around.format(hidden), *parts[place:]])),
    )
    if around.startswith("`{"):
        del before["terms"], after["terms"]
    assert after == before


@pytest.mark.parametrize("seed", SEEDS)
def test_outlines_with_the_same_sections_have_the_same_items(seed):
    rng = random.Random(seed)
    lines = "\n\n".join(blocks(rng)).splitlines()
    before = Document("\n".join(lines))
    items = reading(before.text)["items"]
    outcomes = set()
    for place in range(len(lines) + 1):
        added = rng.choice(["## Open", "### Decided", "```", "<!--", "---", "  - Deeper", "[D01]: d.md", sentence(rng)])
        after = "\n".join([*lines[:place], added, *lines[place:]])
        is_same = have_same_sections(before, Document(after), None)
        assert not is_same or reading(after)["items"] == items, after
        outcomes.add(is_same)
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_changes_nothing_outside_its_span(seed):
    rng = random.Random(seed)
    text = (
        "\n\n".join(blocks(rng)).replace("\n- ", rng.choice(["\n- ", "\n• "])).replace("\n", rng.choice(["\r\n", "\r"]))
    )
    document = Document(text)
    a, b, c, d = sorted(rng.sample(range(len(text)), 4))
    assert document.edited([(Span(c, d), "Y"), (Span(a, b), "X")]) == f"{text[:a]}X{text[b:c]}Y{text[d:]}"

    items = read_outline(document, None).items
    linked = with_links(document, items, "[L](l.md)")
    assert linked.replace(" ([L](l.md))", "") == text
    assert [item.text for item in read_outline(Document(linked), None).items] == [f"{item.text} (L)" for item in items]

    (status,) = (field.span for field in document.fields if field.label.text.startswith("Status"))
    marked = with_superseded_status(document, "[L](l.md)")
    assert marked.startswith(text[: status.start])
    assert marked.endswith(text[status.end :])
    assert read_decision(Document(marked)).superseded_by[0].link == "l.md"
