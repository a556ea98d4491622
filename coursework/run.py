"""The record of a descent, and the verdict on how it ended."""

from functools import cached_property

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from coursework.arrays import LARGEST, Matrix, Vector, triangle

NEAR = 1e-6  # Converged means this close to the exact θ, relative to its size.


class Run:
    """`path` holds θ at the start and after each step, and `costs` the cost at each of them."""

    def __init__(self, X: Matrix, y: ArrayLike, path: ArrayLike) -> None:
        self.X, self.y = X, np.asarray(y)
        walked = np.array(path)
        self.path = before_overflow(walked)
        self._cut_short = len(self.path) < len(walked)
        self.theta: Vector = self.path[-1].copy()

    @cached_property
    def costs(self) -> Vector:
        return costs_at(self.X, self.y, self.path)

    @cached_property
    def diverged(self) -> bool:
        """Whether the cost ever rose by more than rounding can explain."""
        misses = np.sqrt(2 * len(self.y) * self.costs)
        rounding = 1e-13 * (abs(self.path[1:]) @ norm(self.X, axis=0) + norm(self.y))
        return self._cut_short or bool((np.diff(misses) > rounding).any())

    @cached_property
    def converged(self) -> bool:
        """Whether θ is near the exact solution. A flat cost would not prove that."""
        if self.diverged:
            return False
        X, y = self.X, self.y
        lengths = norm(X, axis=0)
        lengths[lengths == 0] = 1
        remaining = np.linalg.lstsq(X / lengths, y - X @ self.theta)[0] / lengths
        # The exact θ may be zero, and then the data or the start must set the scale.
        size = max(norm(self.theta + remaining), norm(y) / norm(lengths)) or norm(self.path[0])
        return bool(norm(remaining) <= NEAR * size)

    def __repr__(self) -> str:
        steps = f"{len(self.path) - 1:,} step{'' if len(self.path) == 2 else 's'}"
        if self.diverged:
            return (
                f"Diverged: the cost rose, and went from {self.costs[0]:.3g} to "
                f"{self.costs[-1]:.3g} in {steps}.\n"
                "Try a smaller alpha, or scale the features as in lesson 5."
            )
        verdict = "Converged" if self.converged else "Not converged"
        theta = ", ".join(map(rounded, self.theta))
        return f"{verdict} after {steps}: theta = [{theta}], cost = {self._final_cost()}"

    def _final_cost(self) -> str:
        # What is left of a perfect fit's cost is rounding, which differs between machines.
        cost = self.costs[-1] if self.costs[-1] > 1e-20 * np.mean(self.y**2) else 0
        return f"{cost:,.0f}" if 1e3 <= cost < 1e12 else f"{cost:.6g}"


class NoisyRun(Run):
    """A run with small batches or momentum, whose cost can rise for a while and still recover."""

    @cached_property
    def diverged(self) -> bool:
        """Whether it ended ten times worse than both its start and a guess of zero."""
        poor = max(self.costs[0], np.mean(self.y**2) / 2)
        return self._cut_short or bool(self.costs[-1] > 10 * poor)


def rounded(value: float) -> str:
    return f"{value:.2f}" if 1e3 <= abs(value) < 1e12 else f"{value:.6g}"


def before_overflow(path: Matrix) -> Matrix:
    """The path up to its first absurdly large θ, so that costs along it stay finite."""
    usable = abs(path) < LARGEST
    return path if usable.all() else path[: max(1, int(usable.all(axis=1).argmin()))]


def costs_at(X: Matrix, y: Vector, thetas: Matrix) -> Vector:
    """The cost at each row of `thetas`, all at once."""
    m, n = X.shape
    if m > 4 * n and len(thetas) > 8 * n + 5000 / m:
        # QR turns the m rows into n + 1 that give every θ the same sum of squared errors.
        R = triangle(np.vstack([X.T, y]).T)
        X, y = R[:, :-1], R[:, -1]
    costs = np.empty(len(thetas))
    block = max(8, 200_000 // len(y))  # Bounds the memory that the errors take.
    for start in range(0, len(thetas), block):
        errors = X @ thetas[start : start + block].T
        errors -= y[:, None]
        costs[start : start + block] = np.einsum("ij,ij->j", errors, errors)
    return np.fmin(costs / (2 * m), np.finfo(float).max, out=costs)
