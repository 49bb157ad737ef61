import pytest

from discuss_guard.sources.git.callers import asks_for_all_files


@pytest.mark.parametrize("word", ["-a", "-va", "-av", "--all-files", "--all"])
def test_each_spelling_of_all_files(word):
    assert asks_for_all_files(["run", word])


@pytest.mark.parametrize("word", ["-v", "-smain", "-Capp", "-omaster", "a"])
def test_an_a_in_an_options_value_is_not_all_files(word):
    assert not asks_for_all_files(["run", word])
