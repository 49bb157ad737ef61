"""What `doctor` does: check that each hook is installed, works and runs. `commands/doctor.py` runs them in turn."""
