"""What a descent will do, worked out without running it (lesson 7)."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import norm

from coursework.accurate import least_squares
from coursework.arrays import Matrix, Vector
from coursework.inputs import checked
from coursework.model import gradient
from coursework.run import before_overflow

MOST_COUNTED = 10**13  # Past this, rounding in the smallest curvature spoils the count.


class LearningRates(NamedTuple):
    limit: float
    best: float


def bowl(X: Matrix) -> tuple[Vector, Matrix]:
    """The cost's curvatures, gentlest first, and the axis of each as a column."""
    curvatures, axes = np.linalg.eigh(X.T @ X / len(X))
    if curvatures[-1] == 0:
        raise ValueError("X is all zeros, so the cost is flat. Build X with design_matrix(x).")
    return np.maximum(curvatures, 0), axes


@checked
def learning_rates(X: Matrix) -> LearningRates:
    """The alpha from which descent stops converging, and the one with the best worst case."""
    curvatures, _ = bowl(X)
    gentlest, steepest = float(curvatures[0]), float(curvatures[-1])
    return LearningRates(limit=2 / steepest, best=2 / (gentlest + steepest))


@checked
def steps_needed(X: Matrix, y: Vector, theta: Vector, alpha: float, tolerance: float = 1e-6) -> int:
    """The first step at which the distance to the bottom is `tolerance` times what it was."""
    curvatures, axes = bowl(X)
    gaps = axes.T @ (theta - least_squares(X, y))  # The distance along each axis.
    factors = 1 - alpha * curvatures
    require_below_limit(alpha, limit=2 / curvatures[-1])
    return first_step(lambda k: norm(gaps * factors**k) <= tolerance * norm(gaps))


@checked
def descent_path(X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int) -> Matrix:
    """The path that gradient_descent would take, from a single gradient."""
    curvatures, axes = bowl(X)
    # Along each axis, every step is the one before it times 1 − αλ.
    steps = np.empty((len(theta), iterations + 1))
    steps[:, 1:] = (1 - alpha * curvatures)[:, None]
    steps[:, 1:2] = (axes.T @ (-alpha * gradient(X, y, theta)))[:, None]
    steps[:, 0] = 0
    np.cumprod(steps[:, 1:], axis=1, out=steps[:, 1:])
    return before_overflow((axes @ steps.cumsum(axis=1) + theta[:, None]).T)


def require_below_limit(alpha: float, limit: float) -> None:
    if alpha >= limit:
        raise ValueError(
            f"alpha = {alpha:.6g} is at or past the limit of {limit:.6g}, so descent never "
            "arrives. Choose a smaller alpha, or standardize the features."
        )


def first_step(has_arrived: Callable[[int], Any]) -> int:
    """The distance only shrinks, so halving the range of steps finds the first that is enough."""
    step = bisect_left(range(MOST_COUNTED), True, key=has_arrived)
    if step == MOST_COUNTED:
        raise ValueError(
            f"Descent needs more than {MOST_COUNTED:,} steps, too many to count. "
            "Standardize the features, and take alpha from learning_rates."
        )
    return step
