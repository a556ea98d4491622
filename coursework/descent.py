"""Gradient descent: by plain loops, vectorized, and in mini-batches (lessons 3, 4 and 8)."""

import math

import numpy as np

from coursework.arrays import Matrix, Vector
from coursework.inputs import checked
from coursework.model import design_matrix, gradient
from coursework.run import Run


@checked
def gradient_descent_loop(
    x: list[float], y: list[float], theta0: float, theta1: float, alpha: float, iterations: int
) -> Run:
    """Fit a line by walking downhill, one row at a time."""
    m = len(y)
    path = [(theta0, theta1)]
    for _ in range(iterations):
        sum0, sum1 = 0.0, 0.0
        for i in range(m):
            error = theta0 + theta1 * x[i] - y[i]
            sum0 += error
            sum1 += error * x[i]
        theta0, theta1 = theta0 - alpha * sum0 / m, theta1 - alpha * sum1 / m
        path.append((theta0, theta1))
    return Run(design_matrix(x), y, path)


@checked
def gradient_descent(X: Matrix, y: Vector, theta: Vector, alpha: float, iterations: int) -> Run:
    """Walk downhill from theta, for any number of features."""
    path = [theta]
    for _ in range(iterations):
        theta = theta - alpha * gradient(X, y, theta)
        path.append(theta)
    return Run(X, y, path)


@checked
def minibatch_descent(
    X: Matrix,
    y: Vector,
    theta: Vector,
    alpha: float,
    passes: int,
    batch_size: int,
    decay: float = 0.0,
    momentum: float = 0.0,
    seed: int = 0,
) -> Run:
    """Walk downhill, judging each step from at most batch_size shuffled rows."""
    m, random = len(y), np.random.default_rng(seed)
    path, step = [theta], np.zeros(len(theta))
    for passes_done in range(passes):
        rate = alpha / (1 + decay * passes_done)
        for rows in np.array_split(random.permutation(m), math.ceil(m / batch_size)):
            step = momentum * step - rate * gradient(X[rows], y[rows], theta)
            theta = theta + step
            path.append(theta)
    return Run(X, y, path, noisy=batch_size < m or momentum > 0)
