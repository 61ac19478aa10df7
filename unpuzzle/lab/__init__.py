"""Comparing engines: timed runs, their summary and their reports."""
