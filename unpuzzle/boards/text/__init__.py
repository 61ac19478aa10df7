"""The parts of which layers make their text: tokens, spellings in links, and drawings."""
