"""The contracts between a kind of puzzle and the shared code."""
