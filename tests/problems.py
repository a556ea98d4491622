"""Problems with known answers, and least squares in exact fractions."""

from fractions import Fraction

import numpy as np

from coursework import design_matrix, load_houses, standardize

SIX_X = np.arange(6.0)
SIX = design_matrix(SIX_X), 1 + 2 * SIX_X

HOUSES = load_houses()
FEATURES, PRICES = HOUSES[["area_sqft", "bedrooms"]], HOUSES["price"]
RAW = design_matrix(FEATURES), PRICES
SCALED = design_matrix(standardize(FEATURES).z), PRICES

SEEDS = range(20)


def random_problem(seed, features=None):
    """X, y and a starting theta."""
    random = np.random.default_rng(seed)
    n = features or random.integers(1, 5)
    x = random.normal(random.normal(size=n), random.uniform(0.5, 2, n), (random.integers(8, 30), n))
    return design_matrix(x), random.normal(size=len(x)) + x[:, 0], random.normal(size=n + 1)


def fractions(array):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(array, float))


def exact_solution(X, y):
    """Gauss-Jordan elimination on the normal equation, with no rounding until the end."""
    X = fractions(X)
    rows = X.T @ np.column_stack([X, fractions(y)])
    for i in range(len(rows)):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, -1].astype(float)
