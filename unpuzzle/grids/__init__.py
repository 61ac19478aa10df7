"""Everything that a grid puzzle needs besides its rules."""
