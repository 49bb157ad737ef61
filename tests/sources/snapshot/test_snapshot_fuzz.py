"""The snapshot's reader and writer, on mutated input."""

import yaml

from discuss_guard.errors import GuardError
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.snapshot.store import SnapshotFile
from discuss_guard.sources.snapshot.yaml_writer import block
from fuzzing import ROUNDS, mutants
from helpers import PROJECT


def test_snapshot_is_read_or_rebuilt_and_then_reads_back_the_same(tmp_path):
    for data in mutants((PROJECT / "tests/data/snapshot-1.yaml").read_bytes(), ROUNDS // 4):
        (tmp_path / ".snapshot.yaml").write_bytes(data)
        file = SnapshotFile(str(tmp_path), ".discuss", Cache(str(tmp_path)))
        try:
            snapshot, _ = file.load_or_rebuild()
        except GuardError:  # past a limit, or from a newer version
            continue
        for key, state in list(snapshot.states.items()):
            snapshot.put(key, state)
        file.save(snapshot)
        without_cache = SnapshotFile(str(tmp_path), ".discuss", Cache(str(tmp_path / "none")))
        assert without_cache.load().states == snapshot.states, data
        for copy in tmp_path.glob(".*cache/damaged-*"):
            assert copy.read_bytes() == data
            copy.unlink()


def test_what_we_write_as_yaml_is_what_pyyaml_reads():
    for data in mutants(b"no 1.5 text", ROUNDS // 4):
        text = data.decode(errors="surrogateescape")[:100]
        document = {text: {text: [{text: text}], "n": [1e-7, 1e22, -0.5, None, True, {}]}}
        assert yaml.safe_load("".join(block(document, 2)).encode()) == document
