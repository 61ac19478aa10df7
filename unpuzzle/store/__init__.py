"""Saved results, in SQLite."""
