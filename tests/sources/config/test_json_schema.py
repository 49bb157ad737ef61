"""The JSON Schema accepts and refuses what the program does."""

import json

import jsonschema
import pytest

from discuss_guard.rules import all_rules
from discuss_guard.sources.config.workspace import parse_config
from discuss_guard.workspace.config import THRESHOLDS, Config
from fuzzing import attempt
from helpers import PROJECT

SCHEMA = json.loads((PROJECT / "docs/discuss-guard.schema.json").read_text())
KEYS = [field for field in Config._fields if field != "unknown_key_messages"]
SCALARS = [0, 5, "5", "5.0", -1, 1.5, 10**9, True, "many", " ", "a.md", "./a.md", "docs/a", "a/", "../a", "/a", "c:/a"]
SCALARS += ["~/a", ".", ".hidden", "*.md", "mtime", "Notify", "every-stop", "off", "Error", "warning", "content"]
VALUES = [None, *SCALARS, *([scalar] for scalar in SCALARS), [], [[]], {}, {"a": 1}]
PLACES = [
    *((key,) for key in (*KEYS, "unknown")),
    *(("rules", name) for name in (*(rule.name for rule in all_rules()), "unknown")),
    *(("overrides", "a/*", key) for key in (*THRESHOLDS, "root")),
]


@pytest.mark.parametrize("place", PLACES, ids=".".join)
def test_both_agree_on_each_value(place):
    validator = jsonschema.Draft7Validator(SCHEMA)
    for value in VALUES:
        document = value
        for key in reversed(place):
            document = {key: document}
        values, error = attempt(parse_config, json.dumps(document).encode())
        is_clean = error is None and "unknown_key_messages" not in values
        assert validator.is_valid(document) == is_clean, document


def test_the_schema_is_valid_and_has_the_same_keys_and_defaults():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert list(SCHEMA["properties"]) == KEYS
    defaults = {key: each["default"] for key, each in SCHEMA["properties"].items() if "default" in each}
    assert Config(**parse_config(json.dumps(defaults).encode())) == Config(root=".discuss")
