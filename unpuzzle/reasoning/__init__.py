"""What any model gives: solutions, a checker, conflicts, forced variables and new puzzles."""
