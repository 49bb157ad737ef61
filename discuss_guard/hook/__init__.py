"""The stop hook. Until it knows that something has changed, it imports next to nothing. Start at `main.py`."""
