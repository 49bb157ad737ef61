"""Feeds the comparison from the sources: one module for each way of telling what came before."""
