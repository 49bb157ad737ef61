"""The files that people and `decide` write: outlines, decisions, waivers and meta.yaml. Pure."""
