"""What a player fills in: one layer a file."""
