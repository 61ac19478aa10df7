"""Hints, grades and new puzzles."""
