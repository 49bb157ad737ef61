"""`.snapshot.yaml`, which is the state of the mtime clock, and the cache beside it."""
