"""Building blocks for models. None of them knows a puzzle."""
