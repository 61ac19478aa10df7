"""What a puzzle prints: one layer a file."""
