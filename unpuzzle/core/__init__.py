"""What every kind of puzzle shares. Nothing here knows a puzzle or a solver."""
