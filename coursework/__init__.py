"""The math behind the lessons on linear regression. Start reading at model.py."""

from importlib import import_module
from typing import Any

from coursework.accurate import least_squares
from coursework.convergence import descent_path, learning_rates, steps_needed
from coursework.descent import gradient_descent, gradient_descent_loop, minibatch_descent
from coursework.exact import normal_equation
from coursework.model import cost, cost_loop, design_matrix, gradient, hypothesis
from coursework.scaling import predict, standardize

# These need pandas or IPython, which are slow to import, so each loads on first use.
_LOADED_ON_USE = {
    "data_path": "datasets",
    "load_houses": "datasets",
    "load_table": "reading",
    "pick_columns": "selecting",
    "fit": "fitting",
    "check": "checker",
    "race": "showing",
    "reveal": "showing",
    "show_source": "showing",
}

__all__ = [
    "cost",
    "cost_loop",
    "descent_path",
    "design_matrix",
    "gradient",
    "gradient_descent",
    "gradient_descent_loop",
    "hypothesis",
    "learning_rates",
    "least_squares",
    "minibatch_descent",
    "normal_equation",
    "predict",
    "standardize",
    "steps_needed",
    *_LOADED_ON_USE,
]


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'coursework' has no attribute {name!r}")
    return getattr(import_module(f"coursework.{_LOADED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "figures", "labs"]
