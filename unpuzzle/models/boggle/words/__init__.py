"""Word lists: reading one, and compiling it to a DAWG."""
