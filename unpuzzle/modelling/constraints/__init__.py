"""One class a constraint: what it means, and the same in simpler constraints."""
