"""A board is a lattice with layers, each of which owns its text, its shapes and its words."""
