"""The puzzle and its solution as text and as pictures."""
