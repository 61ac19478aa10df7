"""Solving as a person does, one step at a time, and always by the smallest reason."""
