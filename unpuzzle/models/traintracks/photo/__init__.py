"""Train Tracks from a photo or a screenshot."""
