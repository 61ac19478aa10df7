"""Where the `solve` command starts."""

import gc
import os
from typing import NoReturn


def main() -> NoReturn:
    # Importing a solver and building a model make many objects and no garbage.
    gc.set_threshold(100_000)
    # numpy would start a thread for each core, which takes longer than any of our products.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from unpuzzle.commands import root

    root.run()
