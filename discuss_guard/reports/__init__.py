"""Renders results: every format, the reminder, and how a fix is spelled. `formats.py` lists the formats."""
