"""Many puzzles: results stream out in input order, and a bad one does not stop the rest."""
