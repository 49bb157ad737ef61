"""The JSON parser and editor, on mutated input."""

import contextlib
import json

from discuss_guard.agents import AGENTS
from discuss_guard.errors import GuardError
from discuss_guard.setup.install.jsonc import Document
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS
from fuzzing import mutants


def test_settings_file_is_refused_or_gains_only_our_entry(tmp_path):
    sample = (
        b'{\n  "a": [1, "x"], // c\n  "hooks": {\n    "AfterAgent": [{"hooks": [{"command": "x"}]} /* d */ ],\n  }\n}\n'
    )
    path, target = tmp_path / ".gemini/settings.json", TARGETS["gemini"]
    path.parent.mkdir()
    for data in mutants(sample):
        path.write_bytes(data)
        plan = Plan(InstallScope(str(tmp_path)))
        try:
            target.install(plan)
        except GuardError:
            continue
        old, new, _ = plan.edits[str(path)]
        rest = iter(new)
        assert all(char in rest for char in old.strip()), data
        assert [each.kind for each in target.find(plan)] == [hook.kind for hook in AGENTS["gemini"].hooks], data
        target.uninstall(plan)
        assert target.find(plan) == []
        assert (plan.read(str(path)) or "").count('"x"') == old.count('"x"'), data


def test_our_json_reader_agrees_with_pythons():
    for data in mutants(b'{"a": [1, -2.5e3, "x\\n", {"b": null}], "c": true}'):
        text = data.decode(errors="replace")
        theirs = ours = "refused"
        with contextlib.suppress(ValueError):
            theirs = json.loads(text)
        with contextlib.suppress(GuardError):
            ours = Document(text, "", allow_comments=False).root.value
        assert ours == theirs, data
