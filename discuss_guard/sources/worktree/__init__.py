"""Scans, reads and writes the files in the working tree."""
