"""The textbook formula for the bottom of the bowl (lesson 6)."""

import numpy as np

from coursework.arrays import Matrix, Vector
from coursework.columns import require_six_digits
from coursework.inputs import checked


@checked
def normal_equation(X: Matrix, y: Vector) -> Vector:
    """The theta at which the gradient is zero: the solution of XᵀX theta = Xᵀy."""
    XtX = X.T @ X
    require_six_digits(X, XtX)
    return np.linalg.solve(XtX, X.T @ y)
