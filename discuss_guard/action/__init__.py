"""The GitHub Action: `python -m discuss_guard.action`, with its inputs in the environment."""
