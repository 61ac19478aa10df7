"""Styled text, scenes and booklets. Nothing here knows a puzzle."""
