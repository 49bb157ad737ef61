"""What `doctor` does: check that each hook is installed, works and runs. Start at `examine`."""
