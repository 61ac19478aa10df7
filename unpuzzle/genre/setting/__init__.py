"""New puzzles of any genre, and the slips that would mend a broken one."""
