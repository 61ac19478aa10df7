"""What a `Kind` may offer beyond reading, solving, checking and drawing: a file for each part.

In a function's type, a `...` after the arguments stands for the kind's own options of that stage.
"""
