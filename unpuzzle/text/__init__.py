"""Reading files: from bytes to each puzzle's lines or JSON. Nothing here knows a puzzle."""
