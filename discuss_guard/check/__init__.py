"""One check: options, workspace, discussions, rules, result. Start at `run.py`."""
