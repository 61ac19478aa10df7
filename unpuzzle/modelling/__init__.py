"""Models and formulas as plain data. Nothing here imports a solver."""
