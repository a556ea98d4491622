"""The model, its cost and the cost's gradient (lessons 2 and 4)."""

import numpy as np

from coursework.arrays import Matrix, Vector
from coursework.inputs import checked


@checked
def hypothesis(theta0: float, theta1: float, x: Vector) -> Vector:
    """The height of the line at x, which may be one number or many."""
    return theta0 + theta1 * x


@checked
def cost_loop(x: list[float], y: list[float], theta0: float, theta1: float) -> float:
    """Half the mean squared error of the line, added up one row at a time."""
    m = len(y)
    total = 0.0
    for i in range(m):
        error = theta0 + theta1 * x[i] - y[i]
        total += error * error
    return total / (2 * m)


@checked
def design_matrix(x: Matrix) -> Matrix:
    """The features (m values, or m × n) with a column of ones in front: m × (n + 1)."""
    return np.column_stack([np.ones(len(x)), x])


@checked
def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Half the mean squared error. X is m × (n + 1), y has m values and theta n + 1."""
    m = len(y)
    errors = X @ theta - y
    return float(errors @ errors / (2 * m))


@checked
def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The slope of the cost along each parameter: n + 1 values."""
    m = len(y)
    errors = X @ theta - y
    return X.T @ errors / m
