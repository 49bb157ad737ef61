"""What counts as a change of text."""

import pytest

from discuss_guard.text.digest import content_of, digest


@pytest.mark.parametrize(
    "data",
    [b"a\r\n  b\r\n", b"\xef\xbb\xbfa\n  b", b"\n\na \t\n\n  b\n\n", b"a\r  b\r", "a\n  b\n".encode("utf-16")],
)
def test_digest_ignores_how_a_file_was_saved(data):
    assert digest(data) == digest(b"a\n  b\n")


def test_digest_sees_indentation_and_bytes_that_are_not_text():
    assert len({digest(data) for data in (b"a\nb", b"a\n b", b"a\xff\nb", b"a\xfe\nb")}) == 4


def test_a_large_file_has_a_digest_that_does_not_depend_on_how_it_arrives():
    chunk = b"line\n" * 1_000_000
    whole = content_of([chunk * 3])
    assert whole.data is None
    assert whole == content_of([chunk.replace(b"\n", b"\r\n")] * 3) != content_of([chunk * 3, b"x"])
