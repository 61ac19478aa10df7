"""What the generator is told about a genre, where that takes more than a few lines."""
