"""Changes the user's own files: install, uninstall and migrate. And doctor, which checks the result."""
