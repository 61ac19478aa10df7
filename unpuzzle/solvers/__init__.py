"""Drivers that give every solver a time limit, Ctrl-C and statistics."""
