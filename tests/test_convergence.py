"""Lesson 7's predictions, against real descents."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from problems import RAW, SCALED, SEEDS, SIX, exact_solution, random_problem

from coursework import descent_path, gradient_descent, learning_rates, steps_needed


@pytest.mark.parametrize(
    ("problem", "rates", "steps", "at_best"),
    [
        (SIX, [0.202610, 0.196721], {0.1: 405}, 231),
        (SCALED, [1.282078, 1], {0.01: 2799, 0.1: 275, 0.47: 54}, 22),
        (RAW, [4.32821e-7, 4.32821e-7], {}, pytest.approx(650e6, rel=0.01)),
    ],
)
def test_the_lessons_figures(problem, rates, steps, at_best):
    start, found = np.zeros(problem[0].shape[1]), learning_rates(problem[0])
    assert_allclose(found, rates, rtol=3e-6)
    assert {alpha: steps_needed(*problem, start, alpha) for alpha in steps} == steps
    assert steps_needed(*problem, start, found.best) == at_best


@pytest.mark.parametrize("seed", SEEDS)
def test_the_prediction_holds_to_the_step(seed):
    X, y, theta = random_problem(seed)
    alpha = learning_rates(X).limit * (seed + 4) / 24
    steps = steps_needed(X, y, theta, alpha, tolerance=1e-4)
    path = gradient_descent(X, y, theta, alpha, steps).path
    distances = np.linalg.norm(path - exact_solution(X, y), axis=1)
    assert distances[-1] <= 1e-4 * distances[0] < distances[-2]


@pytest.mark.parametrize("share", [0.001, 0.5, 0.99, 1, 1.01, 30])
@pytest.mark.parametrize("seed", range(5))
def test_the_closed_form_path_is_the_real_one(seed, share):
    X, y, theta = random_problem(seed)
    arguments = X, y, theta, share * learning_rates(X).limit, 500
    assert_allclose(descent_path(*arguments), gradient_descent(*arguments).path, 1e-8, 1e-10)


@pytest.mark.parametrize(
    "arguments",
    [
        (*RAW, [0, 0, 0], 1e-7, 1000),
        (*RAW, [0, 0, 0], 0.01, 1000),
        (SIX[0][:, [0, 1, 1]], SIX[1], [1, 0, 3], 0.05, 100),
        (*SIX, [1, 2], 5, 1000),
        (*SIX, [3, 4], 0.1, 0),
    ],
)
def test_the_closed_form_path_in_hard_cases(arguments):
    assert_allclose(descent_path(*arguments), gradient_descent(*arguments).path, rtol=1e-6)


def test_a_start_at_the_bottom_needs_no_steps():
    assert steps_needed(*SIX, [1, 2], 0.1) == 0


def test_alphas_that_never_arrive_are_refused():
    with pytest.raises(ValueError, match="at or past the limit of 0.20261"):
        steps_needed(*SIX, [0, 0], learning_rates(SIX[0]).limit)
    with pytest.raises(ValueError, match="too many to count"):
        steps_needed(*SIX, [0, 0], 1e-20)
