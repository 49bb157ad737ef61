"""The stop hook. Up to the point where something has changed, it loads next to nothing."""
