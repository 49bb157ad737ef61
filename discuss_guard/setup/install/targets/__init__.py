"""The things that can be installed. There is one module for each kind, and `table` lists them by name."""
