"""What `install` and `uninstall` do: plan changes to the user's own files, then show or apply them."""
