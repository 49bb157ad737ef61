import pytest

from discuss_guard.decisions.ids import DecisionId


@pytest.mark.parametrize(
    ("spellings", "id"),
    [
        (["ADR-0004", "adr4", "ADR 4", "ADR_4", "ADR #4", " ADR-00004 "], "ADR-0004"),
        (["ADR-12345"], "ADR-12345"),
        (["D03", "d3", "D-003"], "D03"),
        (["3", "0003"], "03"),
        (["", "ADR", "ADR-1a", "D1.md", "E01", "20260101", "²"], "None"),
    ],
)
def test_every_spelling_gives_the_same_id(spellings, id):
    assert {str(DecisionId.parse(spelling)) for spelling in spellings} == {id}


@pytest.mark.parametrize(
    ("path", "in_discussion", "id"),
    [
        ("docs/adr/0004-a.md", False, "ADR-0004"),
        ("docs/adr/adr_4-a.mdx", False, "ADR-0004"),
        ("docs/adr/00018-a.rst", False, "ADR-0018"),
        ("decisions/D03-a.md", True, "D03"),
        ("decisions/03-a.md", True, "D03"),
        ("decisions/ADR-003-a.md", True, "ADR-0003"),
        ("docs/adr/20260101-a.md", False, "None"),
        ("docs/adr/2026-01-01-a.md", False, "None"),
        ("docs/adr/SHA-256-ids.md", False, "None"),
        ("docs/adr/0004-results.txt", False, "None"),
    ],
)
def test_the_id_of_a_path(path, in_discussion, id):
    assert str(DecisionId.of(path, in_discussion)) == id


@pytest.mark.parametrize(
    ("value", "ids"),
    [("ADR_1, D02 and 0003", ["ADR-0001", "D02", "03"]), ("D01 of the login discussion", []), ("3 others", [])],
)
def test_the_ids_that_a_field_starts_with(value, ids):
    assert list(map(str, DecisionId.leading(value))) == ids


def test_an_id_is_found_as_the_text_spells_it():
    id = DecisionId("ADR", 4)
    assert id.find("not adr-40 or badr-4, but adr 0004") == "adr 0004"
    assert id.find("see docs/adr/0004-a.md") == "adr/0004"
    assert id.find("d04") is None
