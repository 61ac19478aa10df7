"""A board as plain JSON, for a page that knows no genre: its shapes, its moves and its editors."""
