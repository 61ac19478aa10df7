"""Boggle from a photo of dice, or a screenshot of a word game."""
