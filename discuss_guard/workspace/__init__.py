"""The config's values, and which paths are outlines, records and ADRs. Pure."""
