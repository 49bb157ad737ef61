"""Reading meta.yaml."""

import re

from discuss_guard.setup.meta import read_meta
from discuss_guard.sources.disk.yaml_reader import read_yaml
from fuzzing import attempt, mutants


def test_a_mutated_meta_yaml_is_refused_by_line_or_gives_numbers_that_it_holds():
    sample = b"current_round: 3\nconfig: {stale_threshold: 4}\ndecisions:\n- {doc_path: a.md, confirmed_at: 2}\n"
    for data in mutants(sample):
        meta, error = attempt(read_yaml, data, "meta.yaml", read_meta)
        if error:
            assert re.match(r"meta\.yaml:\d+: ", error), data
        else:
            numbers = {meta.round, *meta.thresholds.values(), *meta.record_rounds.values()}
            assert all(str(number).encode() in data for number in numbers - {0}), data
