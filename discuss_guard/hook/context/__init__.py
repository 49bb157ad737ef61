"""The context hook: tells the agent of earlier decisions. Start at `handlers.py`."""
