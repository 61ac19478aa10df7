"""A whole board in each of its forms: typed, drawn, pictured, and as a link."""
