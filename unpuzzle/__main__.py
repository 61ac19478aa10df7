"""`python -m unpuzzle` is the `solve` command."""

from unpuzzle.cli import main

if __name__ == "__main__":
    main()
