"""How much of a quoting record a new decision supersedes."""

from helpers import KEY, OUTLINE, confirmed


def test_only_the_quote_of_a_withdrawn_item_is_superseded(folder):
    folder.write(OUTLINE, confirmed("Retry 3 times", "Time out after 5 s"))
    folder.guard("decide", KEY, "Calls", "--item", "Retry", "--item", "Time", "--why", "They fail.")
    lines = folder.read(OUTLINE).splitlines(keepends=True)
    folder.write(OUTLINE, "".join(line for line in lines if "Retry" not in line))

    done = folder.guard("decide", KEY, "--add", "Queue failed work", "--supersedes", "D01", "--why", "None is lost.")

    assert done.returncode == 0
    record = folder.read(f".discuss/{KEY}/decisions/D01-calls.md")
    assert "Status: Partly superseded by [D02]" in record
    assert "- Retry 3 times (superseded by [D02]" in record
    assert "- Time out after 5 s\n" in record
