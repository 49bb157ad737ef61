"""Which parts of an outline are confirmed items."""

import re

import pytest

from discuss_guard.markdown.document import find_links, parse
from discuss_guard.markdown.links import possible_paths
from discuss_guard.outline.edits import with_links
from discuss_guard.outline.read import read_outline
from discuss_guard.outline.sections import is_finished
from fuzzing import mutants
from helpers import OUTLINE


def items(text):
    return read_outline(parse(text if isinstance(text, bytes) else text.encode()), None).items


def section(body):
    return items(f"# Topic\n\n## Confirmed\n\n{body}\n\n## Rejected\n\n- Not this\n")


@pytest.mark.parametrize(
    "heading",
    [
        "## ✅ Confirmed",
        "### Confirmed Decisions (10)",
        "## final decisions:",
        "## ✅ 已确认（3）",
        "## 已确认 / Confirmed",
        "## âœ… Confirmed",
        "## 鉁?Confirmed",
        "## 鉁� 已确认",
        "## ?? Confirmed",
        "## :white_check_mark: **Confirmed**",
        "## 3. Confirmed ✅",
        "## 三、已确认",
        "## Confirmed (round 2 (final)) {#anchor}",
        "## Γ£à Confirmed",
        "##\xa0Confirmed",
        "Confirmed\n---------",
        "## Confirmed Items",
        "## Decided",
        "## Decisions",
        "## Decisions Made",
        "## II. Confirmed - Round 3",
        "## 已确认的决策",
        "## Key decisions so far",
        "## 最终决策",
        "## 【已确认】",
        "## (1) Confirmed (so far)",
        "## Decisions for v1",
        "## Confirmed (no open questions)",
        "## Confirmed questions",
        "## Confirmed decisions & TODOs",
        "## Decisions and alternatives considered",
        "## Decisions (no open questions)",
        "## 已经确认",
        "## 决策清单",
        "<h2>Confirmed</h2>",
    ],
)
def test_headings_that_match(heading):
    assert [item.text for item in items(f"{heading}\n- One\n")] == ["One"]


@pytest.mark.parametrize(
    "heading",
    [
        "## Unconfirmed",
        "## Not Confirmed",
        "## ✅ Fixed Issues",
        "## Confirmed bugs",
        "## 待确认",
        "## ✅",
        "## To be confirmed",
        "## Decisions Needed",
        "## Open Decisions",
        "## Decision Points",
        "## Decision Documents",
        "## 未确认",
        "## 待决策",
        "## 已定义的术语",
        "## Nothing decided",
        "## Decisions (pending)",
        "## 决策（待定）",
        "## What we haven't decided",
        "## Decisions to discuss",
        "## Decisions under review",
        "## Postponed decisions",
        "# Confirmed order emails",
        "# Caching decisions",
        "# T\n## References\n### Decisions",
    ],
)
def test_headings_that_do_not(heading):
    assert items(f"{heading}\n- One\n") == []


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ("- One\n  - detail\n- Two\n\n  more detail", ["One", "Two"]),
        ("1. One\n2. [x] `Two`", ["One", "Two"]),
        ("| Id | What |\n|---|---|\n| D1 | One |\n| D2 | Two |", ["D1 | One", "D2 | Two"]),
        ("- One\n- **one**\n- One", ["One"]),
        ("### Storage\n- One\n- Two\n\n**Network**\n\n- Three", ["One", "Two", "Three"]),
        ("### D01: One\n- a\n#### More\n- b\n### D02：Two\n**Why**: c\n- d", ["D01: One", "D02：Two"]),
        ("### [One](d.md)\n- a\n- b\n### Group\n- Two", ["One", "Two"]),
        ("**📌 One** [see](d.md)\n- a\n\n**Group**\n- Two", ["📌 One see", "Two"]),
        ("**Q1 → One**\n\n**Why**:\n- a\n- b\n\n**Q2/Q3** Two", ["Q1 → One", "Q2/Q3 Two"]),
        ("**D1**: One\n**D2**: Two", ["D1: One", "D2: Two"]),
        ("- ~~Old~~\n- ~~Old~~ (replaced)\n- D3: ~~Old~~\n- <del>Old</del>\n- ~~Old~~ New", ["New"]),
        ("- ~~Old~~ → see D03\n\n| a | b | c |\n|-|-|-|\n| 1 | ~~Old~~ | Monday |\n| 2 | (None) | - |", []),
        ("1. One\n  - detail\n  - more\n2. Two", ["One", "Two"]),
        ("### ~~D01: Old~~\n- a\n- b", []),
        ("(None)\n\n- None\n- （暂无）\n- (None yet, as we just began)\n- ...\n-", []),
        ("| Id | What |\n|---|---|\n| - | (None) |", []),
        ("```\n- code\n## Rejected\n```\n\n> - quoted\n\n<!--\n- hidden\n-->\n\nProse.\n\n- One", ["One"]),
        ("- None of the caches may block", ["None of the caches may block"]),
        ("---\n- One\n\n---", ["One"]),
        ("### D1. One\n- a\n### D02 - Two\n- b\n### 决策3：三\n- c", ["D1. One", "D02 - Two", "决策3：三"]),
        ("### S3/GCS\n- One\n### Speed ([bench](https://example.invalid))\n- Two", ["One", "Two"]),
        ("### One\nProse.\n### Two\nProse.", ["One", "Two"]),
        ("**Store**: One\n\n**Queue**: Two", ["Store: One", "Queue: Two"]),
        ("- One\n\n**Open questions:**\n- Why?\n### Not yet decided\n- How?", ["One"]),
        ("- No decisions yet\n- _None so far_\n- 暂无已确认事项\n\n|a|b|\n|-|-|\n| D3 | TBD |", []),
        ("- One\n### Open questions\n- Why?\n### Open source licence\n- Two", ["One", "Two"]),
    ],
)
def test_items(body, texts):
    assert [item.text for item in section(body)] == texts


@pytest.mark.parametrize(
    "body",
    [
        "- One\n  - see [it](d.md)",
        "### D1: One\n\nSee [it](d.md).",
        "**D1: One**\n\n**Record**: [it](d.md)",
        "| a | b |\n|-|-|\n| One | [it](d.md) |",
        "- One [it][ref]\n\n[ref]: d.md",
        '- One <a href="d.md">it</a>',
    ],
)
def test_a_link_in_the_detail_is_the_items(body):
    assert [item.links for item in section(body)] == [["d.md"]]


CLEAN = "---\ntitle: x\n---\n# 缓存\n\n## Confirmed\n\n- One\n- Two [a](decisions/D01 a b.md#why)\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("gbk"),
    ],
)
def test_lines_and_links_do_not_depend_on_how_it_was_saved(data):
    assert [(item.line, item.text, item.links) for item in items(data)] == [
        (8, "One", []),
        (9, "Two a", ["decisions/D01 a b.md#why"]),
    ]


def test_front_matter_is_no_heading():
    assert items("---\nstatus: x\nConfirmed\n---\n- One\n") == []


def test_links_in_code_and_struck_text_are_no_links():
    text = b"`[a](a.md)` ~~[b](b.md)~~\n\n    [c](c.md)\n\n![d](d.png)\n"
    assert find_links(text, lambda target: True) == [(5, "d.png")]


def test_a_mutated_outline_has_items_on_real_lines_and_the_quick_link_search_misses_none():
    sample = (
        "---\na: b\n---\n## ✅ Confirmed\n- One [a](a b.md)\n  - ~~x~~ <a href='c.md'>c</a>\n\n"
        "| a | b |\n|-|-|\n| 1 | ![i](i%20.png) |\n\n"
        "### D1: 二\n> q [r]\n\n**D2**: x\n**Why**: [d](d.md)\n\n```\nc\n```\n[r]: r.md\n"
    )
    for data in mutants(sample.encode()):
        lines = [item.line for item in items(data)]
        assert lines == sorted(lines), data
        assert all(0 < line <= len(data.splitlines()) for line in lines), data
        links = [link for link in parse(data).links if possible_paths("a/b.md", link.target)]
        assert find_links(data, lambda target: bool(possible_paths("a/b.md", target))) == links, data


def test_configured_headings_replace_the_words():
    data = b"## Confirmed\n- One\n## 2. Beschlossen (3)\n- Two\n"
    assert [item.text for item in read_outline(parse(data), ("Beschlossen",)).items] == ["Two"]


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        *(
            (f"{html}\n## Confirmed\n- One\n", ["One"])
            for html in ("</details>", "<br>", '<img src="a.png">', "<div>x</div>")
        ),
        ("## Confirmed\n<details>\n<summary>All</summary>\n- One\n</details>\n## Open\n- Why?\n", ["One"]),
        ("## Confirmed\n**D1：**使用缓存\n**D2：**使用队列\n", ["D1：使用缓存", "D2：使用队列"]),
        ("## 已确认\n1、甲\n2）乙\n3.丙\n（4）丁\n", ["甲", "乙", "丙", "丁"]),
        ("##已确认\n• 甲\n-乙\n*丙\n\n*强调*\n", ["甲", "乙", "丙"]),
        ("## Confirmed\n- Run with\n  -Xmx2g\n- Two\n  <ul>\n  <li>a</li>\n  </ul>\n", ["Run with -Xmx2g", "Two"]),
        ("## Confirmed\n- Costs $5, or $x^2$ at most\n", ["Costs $5, or $x^2$ at most"]),
    ],
)
def test_markdown_as_people_type_it(text, texts):
    assert [item.text for item in items(text)] == texts


@pytest.mark.parametrize("marker", ["1.", "(1) ", "①", "１．", "－", "-", "– ", "▪ ", "\t- ", "    - ", "<my-box>\n- "])
def test_list_markers_as_people_type_them(marker):
    assert [item.text for item in section(f"{marker}Use 甲\n{marker}乙")] == ["Use 甲", "乙"]


@pytest.mark.parametrize(
    "lead",
    [
        *("### D1 Redis", "### D1使用缓存", "### 【D1】甲", "### D1) Redis", "### D1—Redis", "### D1.1: Redis"),
        *("### DEC-001: Redis", "### ADR 1 Redis", "### 决策一：甲", "D1: Redis", "**D1： **甲"),
    ],
)
def test_the_bullets_under_an_id_are_its_detail(lead):
    assert [item.line for item in section(f"{lead}\n- a\n- b\n- c")] == [5]


@pytest.mark.parametrize(
    "group",
    [
        *("### D1-D3 Storage", "### 决策一致性", "### Q1 goals", "### D2C", "### D3 charts", "**D1** and **D2**:"),
        *("We need:", "History:", "### Todos", "### Questions"),
    ],
)
def test_what_only_looks_like_an_id_or_an_open_part_groups_items(group):
    assert [item.text for item in section(f"{group}\n- a\n- b")] == ["a", "b"]


@pytest.mark.parametrize(
    "label",
    [
        *("### 遗留问题", "### 尚未确认", "### 下一步", "### To discuss", "### TODO"),
        *("### Alternatives considered", "Open questions:", "待确认：", "<h2>Open</h2>"),
    ],
)
def test_an_open_part_of_the_section_has_no_items(label):
    assert [item.text for item in section(f"- One\n\n{label}\n- Why?")] == ["One"]


@pytest.mark.parametrize(
    "text",
    [
        *("尚无", "暂时没有", "待补充", "待确认", "暂无，等待用户确认", "_To be filled in_"),
        *("Nothing here yet", "No decisions have been made yet", "None yet — we wait for the user"),
        *("None yet. Waiting for the benchmark.", "Nothing confirmed so far; see the open questions"),
    ],
)
def test_a_placeholder_is_no_item(text):
    assert section(f"- {text}") == []


@pytest.mark.parametrize(
    "text",
    [
        "No cache yet, as reads are fast",
        "Empty, not null, for no rows",
        "暂无，先用 Redis",
        "No decisions yet, but use Redis",
    ],
)
def test_a_point_that_starts_like_a_placeholder_is_an_item(text):
    assert [item.text for item in section(f"- {text}")] == [text]


@pytest.mark.parametrize(
    ("body", "line"),
    [("We use Redis.\nWe encrypt.", 2), ("Points move here.", None), ("(None)\n\n(yet)", None), ("A\nB\n- C", None)],
)
def test_a_section_that_has_only_prose_gets_a_note(folder, body, line):
    folder.write(OUTLINE, f"## Confirmed\n{body}\n")
    notes = re.findall(r"outline.md:(\d+): this confirmed text has no item", folder.guard("check").stderr)
    assert notes == ([str(line)] if line else [])


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ('<p align="center">\n    <img src="a&amp;b.png">\n</p>', ["a&b.png"]),
        ("<summary>[a](a.md)</summary>", ["a.md"]),
        ("![a](my pic.gif) [b](D09 (x).md)", ["my pic.gif", "D09 (x).md"]),
        ("每月$5，见[D01](D01-a.md)，上限$10", ["D01-a.md"]),
        ("see[a](a.md) or[b](../src) 见[c](src/c.py)", ["a.md", "../src", "src/c.py"]),
        (r"\(H[x](t/2)\) $ H[x](t/2) $ <code>h[k](e.x)</code>", []),
    ],
)
def test_links_as_people_type_them(text, targets):
    assert [link.target for link in find_links(text.encode(), lambda target: True)] == targets


def test_html_has_links_and_math_has_none():
    text = b'$$H[x](t/2)$$ and $f[a](b/c)$\n\n<p align="center">\n<img src="gone.png">\n</p>\n\nA <IMG SRC=b.png>\n'
    assert find_links(text, lambda target: True) == [(4, "gone.png"), (7, "b.png")]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("- One\n\n**Store**: Redis\n\n**Queue**: Kafka\n\n**Use S3**", [4, 6, 8]),
        ("- One\n\n### Use Redis\n\nWe run it.", [4]),
        ("- One\n\n**Why**: It is fast\n\n**Network**\n\n- Two\n\n### Disk\n\n- Three", []),
    ],
)
def test_points_beside_a_list_that_are_no_items_are_named(body, lines):
    assert read_outline(parse(f"## Confirmed\n{body}\n".encode()), None).unread_lines == lines


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("> Status: Complete", True),
        ("---\nstatus: >-\n  done\n---", True),
        ("**Round**: 3 **Status**:\nComplete", True),
        ("<!-- Status: Complete -->", False),
        ("<!--\nStatus: Complete\n-->\nStatus: In progress", False),
        ("```\nStatus: Complete\n```", False),
        ("Set `Status: Complete` at the end.", False),
    ],
)
def test_only_a_status_that_a_reader_sees_finishes_a_discussion(top, expected):
    document = parse(f"{top}\n\n## Confirmed\n\n- One\n".encode())
    assert is_finished(document, None) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Use Redis ^a1b2", "- Use Redis (L) ^a1b2"),
        ("### D1: Redis {#store}", "### D1: Redis (L) {#store}"),
        ("- **Use `Redis`** <!-- why? -->  \n  - detail", "- **Use `Redis`** (L) <!-- why? -->  \n  - detail"),
        ('- See <a href="a.md">Redis</a>', '- See <a href="a.md">Redis</a> (L)'),
        ("1、使用 [甲](a b.md)", "1、使用 [甲](a b.md) (L)"),
        ("| a | b |\n|-|-|\n| Redis | |", "| a | b |\n|-|-|\n| Redis (L) | |"),
        ("**D1**: A &amp; **D**\n**D2**: B", "**D1**: A &amp; **D** (L)\n**D2**: B (L)"),
    ],
)
def test_where_a_link_goes(old, new):
    document = parse(f"## Confirmed\n{old}\n".encode())
    assert with_links(document, read_outline(document, None).items, "L") == f"## Confirmed\n{new}\n"
