"""Which decisions apply to a file. Pure. `match.py` imports next to nothing, as the context hook runs it."""
