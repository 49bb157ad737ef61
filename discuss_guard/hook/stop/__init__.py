"""The stop hook: counts a turn, and reminds the agent. Start at `handler.py`."""
