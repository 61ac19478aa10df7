"""The ways to solve it."""
