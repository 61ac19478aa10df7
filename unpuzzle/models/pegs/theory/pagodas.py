"""Many pagoda functions at once, with numpy alone.

A position can only lead to an end if their difference is a sum of jumps, in amounts that need not
be whole. Where the nearest such sum falls short, what is missing is a pagoda function that shows
it (Farkas' lemma). It is found roughly, and made exact in integers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ITERATIONS = 80
_HEAVIEST = 1_000
_DAMPING = 0.01


def pagodas(losses: Array, ends: Array, positions: Array) -> Array:
    """For each position, weights under which no jump gains, and which may put it below every end.

    Each argument has a column for each hole. A row of `losses` is what one jump takes away.
    """
    sums = np.vstack([_with_column(losses, 0), _with_column(ends, 1)]).astype(float)
    missing = _shortfall(sums, _with_column(positions, 1))[:, :-1]
    scale = _HEAVIEST / np.abs(missing).max(axis=1, keepdims=True, initial=1e-9)
    weights = np.rint(missing * scale).astype(np.int32)
    # Every jump changes the number of pegs alike, so a constant makes up for the rounding.
    gain = -(weights @ losses.T).min(axis=1, keepdims=True, initial=0)
    return np.asarray(weights + gain * losses[0].sum(), np.int32)


def _with_column(matrix: Array, value: int) -> Array:
    return np.column_stack([matrix, np.full(len(matrix), value)])


def _shortfall(rows: Array, targets: Array) -> Array:
    """Non-negative least squares for all the targets together, by accelerated gradient steps."""
    # In these coordinates all directions are about equally steep, so far fewer steps are needed.
    basis = np.linalg.cholesky(np.linalg.inv(rows.T @ rows + _DAMPING * np.eye(rows.shape[1])))
    rows, targets = (rows @ basis).astype(np.float32), (targets @ basis).astype(np.float32)
    amounts = ahead = np.zeros((len(targets), len(rows)), np.float32)
    for step in range(_ITERATIONS):
        before, amounts = amounts, np.maximum(ahead + (targets - ahead @ rows) @ rows.T, 0)
        ahead = amounts + step / (step + 3) * (amounts - before)
    return np.asarray((amounts @ rows - targets) @ basis.T)
