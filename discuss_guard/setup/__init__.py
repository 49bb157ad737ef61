"""What `install`, `uninstall`, `doctor` and `migrate` do."""
