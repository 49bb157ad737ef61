"""The comparison that counts rounds, for every clock. Pure."""
