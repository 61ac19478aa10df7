"""What is known of a problem without search: its symmetries, and proofs that it has no solution."""
