"""Decoding, digests, escaping and wording. Pure."""
