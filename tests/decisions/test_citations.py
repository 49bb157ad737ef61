import pytest

from discuss_guard.decisions.citations import Citations
from discuss_guard.sources.disk.git_folder import repository_names

ADRS = {str(number): f"docs/adr/{number:04}-a.md" for number in (1, 11, 12)}


def cited(text, path="src/a.py"):
    paths = Citations(ADRS.values(), ADRS).cited_in(text, path, {"shop"})
    return [int(number) for number, adr in ADRS.items() if adr in paths]


@pytest.mark.parametrize(
    "text",
    [
        *("ADR_1", "ADR-00001", "pre-ADR-0001", "#ADR-0001", "test_adr_0001_cache", "ADR-0001's", "见ADR-0001说明"),
        *("log.md#adr-0001", "acme/shop#ADR-0001", "ADR-0001, 12 times", "ADR-0001 (https://example.com)"),
        "https://github.com/acme/shop/blob/main/docs/adr/0001-a.md",
        "[ADR-0001](https://gitlab.com/acme/web/Shop/-/blob/main/adr.md)",
        "https://docs.example.com/adr/0001-a.md",
        "```\nADR-0001\n```",
    ],
)
def test_cites_our_adr(text):
    assert cited(text) == [1]


@pytest.mark.parametrize(
    "text",
    [
        *("billing-ADR-0001", "shopper-ADR-0001", "acme/cloud#ADR-0001", "cloud#ADR-0011/0012", "ADR-0001a", "ADR-1.2"),
        "https://github.com/acme/cloud/blob/main/docs/adr/0001-a.md",
        "https://raw.githubusercontent.com/acme/cloud/main/docs/adr/0001-a.md",
        "[ADR-0001](https://github.com/acme/cloud/blob/main/shop/ADR-0001.md)",
    ],
)
def test_cites_something_else(text):
    assert cited(text) == []


@pytest.mark.parametrize("text", ["ADR-0011/0012", "ADR-11/12", "ADR-0011/ADR-0012", "ADR-0011 and 0012"])
def test_two_ids_in_one(text):
    assert cited(text) == [11, 12]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("```sh\nADR-1\n```\nADR-11", [11]),
        ("ADR-11\r\n> ~~~\r\n> ADR-1\r\n> ~~~\r\n", [11]),
        ("- ````\n  ```\n  ADR-1\n  ```\n  ````\nADR-11", [11]),
        ("```ADR-1``` and `ADR-11`\n```\n```", [1, 11]),
        ("```\nADR-1", [1]),
    ],
)
def test_an_id_in_a_markdown_fence_is_an_example(text, numbers):
    assert cited(text, "README.md") == numbers


def test_a_repository_goes_by_the_names_of_its_remotes(repo):
    repo.git("remote", "add", "origin", "git@example.com:Shop.git")
    repo.git("remote", "add", "upstream", "https://example.com/acme/store/")
    assert repository_names(str(repo.path)) == {"shop", "store"}
    assert repository_names(None) == set()
