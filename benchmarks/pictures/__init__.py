"""Synthetic pictures of Train Tracks puzzles: drawn in a style, set on a page and photographed."""
