"""What a decision decided and why, in one sentence."""

import pytest

from discuss_guard.decisions.reason import reason_of, statement_of
from discuss_guard.markdown.document import Document

NYGARD = """# 2. Use Redis

Date: 2026-01-30

## Status

Accepted

## Context

Pages are slow.

## Decision

We will cache in Redis. It is quick.
"""
MADR = """---
status: accepted
---
# Choose a cache

## Decision Drivers

* Cost

## Decision Outcome

Chosen option: "Redis", because we
already run it. It is quick.

## Pros and Cons of the Options

* Good, because it is simple
"""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (NYGARD, None),
        (NYGARD.replace("It is", "We do so because it is"), "Because it is quick."),
        (NYGARD.replace("We will", "Because we run it, we will"), "Because we run it"),
        (NYGARD.replace("quick.", "quick. Keys expire because they must."), None),
        (NYGARD.replace("are slow", "are slow because of SQL"), None),
        (MADR, "Because we already run it."),
        (MADR.replace(" we\n", "\n\n* we "), "Because we already run it."),
        (
            "# A\n\n## Decision\n\n- Use Redis\n\n## Why\n\nIt has TTLs, e.g. for v1.2. More.",
            "It has TTLs, e.g. for v1.2.",
        ),
        ("# A\n\n## ✅ Decision Rationale\n\n```\ncode\n```\n\nTwo things:\n\n1. Speed\n2. Cost", "Two things: Speed"),
        ("# A\n\n**Decision**: Redis\n**Reason**: We run it. More.", "We run it."),
        ("# 缓存\n\n背景。\n\n## 理由\n\n已经在用。还有。", "已经在用。"),
        ("# A\n\nWe run it.\n\n## Rejected\n\nReason: slow\n\n## Why not Memcached\n\nNo disk.", None),
        ("# Why\n\nStatus: Accepted\n\nWe run it.", None),
        ("# A\n\nStatus: Accepted\n\n## Why\n\nThe reason", None),
        ("", None),
        ("Why: " + "abcdef " * 50, "abcdef " * 27 + "abcdef..."),
    ],
)
def test_the_reason(text, reason):
    assert reason_of(Document(text)) == reason


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (NYGARD, "We will cache in Redis."),
        (NYGARD.replace("Redis. It", "Redis, because it"), "We will cache in Redis"),
        (NYGARD.replace("cache in", "use"), None),
        (MADR.replace('"Redis"', '"Redis Cluster"'), "Redis Cluster"),
        (MADR, None),
        (MADR.replace('"Redis"', '"Valkey"').replace(" we\n", "\n\n* we "), "Valkey"),
        (NYGARD.replace("We will", "Because we run it, we will"), "We will cache in Redis."),
        ("# A\n\n## Decision\n\n### Chosen Solution\n\nOne store.\n\n### Expected Outcome", "One store."),
        ("# 缓存\n\n## 决策\n\n**决策**：使用 Redis。还有。", "使用 Redis。"),
        ("# A\n\n## Decision\n\n### 1. One store\n\nText.\n\n### 2. No disk\n\n### Consequences", "One store; No disk"),
        ("# A\n\nStatus: Accepted\n\nWe run it. More.", "We run it."),
        ("# A\n\n## Context\n\nPages are slow.", None),
        ("# A\n\n## Decision\n\n### Rationale\n\nWe run it.", None),
    ],
)
def test_the_statement(text, statement):
    assert statement_of(Document(text), "Use Redis") == statement
