"""Standardizing features, and predicting from a fit made on them (lesson 5)."""

from typing import NamedTuple

from coursework.arrays import Matrix, Vector
from coursework.columns import require_varying
from coursework.inputs import checked
from coursework.model import design_matrix


class Standardized(NamedTuple):
    z: Matrix
    mean: Vector
    std: Vector


@checked
def standardize(x: Matrix) -> Standardized:
    """Give each column of x a mean of 0 and a standard deviation of 1."""
    require_varying(x)
    mean = x.mean(axis=0)
    std = x.std(axis=0)
    return Standardized((x - mean) / std, mean, std)


@checked
def predict(x: Matrix, mean: Vector, std: Vector, theta: Vector) -> Vector:
    """One prediction for each raw row of x, from a theta fitted on standardized features."""
    z = (x - mean) / std
    return design_matrix(z) @ theta
