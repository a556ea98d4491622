"""`@checked` tidies a function's arguments, by their names, so that its body is just the math."""

import functools
import inspect
import math
from collections.abc import Callable
from contextvars import ContextVar
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from coursework.arrays import Labels, Matrix, as_numbers, as_rows, labels_of, plain_name, remember

Result = TypeVar("Result")

# A run at one of these limits takes about a minute, or about a gigabyte.
MOST_STEPS = 5_000_000
MOST_PATH_VALUES = 30_000_000  # steps × parameters
MOST_LOOP_WORK = 1_000_000_000  # steps × rows, in plain Python
MOST_WORK = 100_000_000_000  # passes × rows × parameters, in NumPy

_COUNT = (lambda n: n >= 0 and n % 1 == 0, "a whole number, 0 or more", int)
_SETTINGS: dict[str, tuple[Callable[[Any], bool], str, type]] = {
    "alpha": (lambda n: n > 0, "a number above 0, such as 0.1", float),
    "iterations": _COUNT,
    "passes": _COUNT,
    "seed": _COUNT,
    "batch_size": (lambda n: n >= 1 and n % 1 == 0, "a whole number, 1 or more", int),
    "momentum": (lambda n: 0 <= n < 1, "at least 0 and below 1", float),
    "decay": (lambda n: n >= 0, "a number, 0 or more", float),
    "tolerance": (lambda n: n > 0, "a number above 0, such as 1e-6", float),
    "theta0": (lambda n: True, "a single number", float),
    "theta1": (lambda n: True, "a single number", float),
}

_already_checked = ContextVar("already_checked", default=False)


def checked(function: Callable[..., Result]) -> Callable[..., Result]:
    signature = inspect.signature(function)
    names = list(signature.parameters)

    @functools.wraps(function)
    def tidy_and_call(*args: Any, **kwargs: Any) -> Result:
        if _already_checked.get():  # A descent calls `gradient` at every step.
            return function(*args, **kwargs)
        if kwargs or len(args) != len(names):
            given = signature.bind(*args, **kwargs).arguments
        else:
            given = dict(zip(names, args, strict=True))
        tidy = _tidy_arrays(given) | _tidy_settings(given)
        if "iterations" in tidy or "passes" in tidy:
            _prepare_run(tidy, in_closed_form=function.__name__ == "descent_path")
        if "theta0" in tidy and "y" in tidy:  # Plain loops are fastest over plain lists.
            tidy["x"], tidy["y"] = tidy["x"].tolist(), tidy["y"].tolist()
        token = _already_checked.set(True)
        try:
            with np.errstate(over="ignore", invalid="ignore"):  # A run reports divergence itself.
                result = function(**tidy)
        finally:
            _already_checked.reset(token)
        if names == ["x"]:
            _pass_labels_on(labels_of(given["x"]), result)
        return result

    return tidy_and_call


def _tidy_settings(given: dict[str, Any]) -> dict[str, Any]:
    steps = "iterations" if "iterations" in given else "passes"
    alpha, count = given.get("alpha"), given.get(steps)
    if isinstance(alpha, int | np.integer) and isinstance(count, float) and count % 1 > 0:
        raise ValueError(
            f"alpha is {alpha} and {steps} is {count}: they look swapped. "
            f"Give the learning rate first, then the number of {steps}."
        )
    tidy = {}
    for name in given.keys() & _SETTINGS.keys():
        value = given[name]
        if isinstance(value, np.ndarray) and value.size == 1:
            value = value.item()
        is_allowed, allowed, kind = _SETTINGS[name]
        if not (isinstance(value, Real) and math.isfinite(value) and is_allowed(value)):
            raise ValueError(f"{name} must be {allowed}, but it is {value!r:.60}.")
        tidy[name] = kind(value)
    return tidy


def _tidy_arrays(given: dict[str, Any]) -> dict[str, Any]:
    tidy = {name: as_numbers(name, value) for name, value in given.items() if name not in _SETTINGS}
    for name in tidy.keys() & {"y", "theta", "mean", "std"}:
        tidy[name] = _flat(name, tidy[name])
    name = "X" if "X" in given else "x"
    table = tidy[name]
    if table.size == 0:
        raise ValueError(f"{name} is empty. It needs at least one row.")
    if "theta0" in given:  # The one-feature functions.
        table = _flat("x", table) if table.ndim else table
    elif "mean" in given:
        table = _query(table, given, tidy)
    elif name == "X" and table.ndim != 2:
        raise ValueError("X must be a table, one row per example. Build it with design_matrix(x).")
    elif table.ndim == 0:
        table = table.reshape(1)
    tidy[name] = table = table.view()
    remember(table, labels_of(given[name]))
    if "y" in given:
        _require_paired_rows(name, np.atleast_1d(table), tidy["y"], labels_of(given["y"]))
        tidy[name] = np.atleast_1d(table)
    if name == "X" and "theta" in given and len(tidy["theta"]) != table.shape[1]:
        raise ValueError(
            f"theta has {len(tidy['theta'])} values but X has {table.shape[1]} columns. It needs "
            "one for each column, counting the column of ones that design_matrix(x) adds."
        )
    return tidy


def _flat(name: str, array: Matrix) -> Matrix:
    if array.ndim == 2 and 1 not in array.shape:
        raise ValueError(f"{name} must be one list of numbers, but it has shape {array.shape}.")
    return array.ravel()


def _require_paired_rows(name: str, table: Matrix, y: Matrix, y_labels: Labels) -> None:
    if len(table) != len(y):
        raise ValueError(
            f"{name} has {len(table)} rows but y has {len(y)} values. Each row needs one."
        )
    rows, y_rows = labels_of(table).rows, y_labels.rows
    if rows is None or y_rows is None or len(rows) != len(y_rows) or rows.equals(y_rows):
        return
    raise ValueError(
        f"The row labels of {name} and y differ, so rows would be paired wrongly. "
        "Sort or filter the whole table first, then take both from it."
    )


def _query(x: Matrix, given: dict[str, Any], tidy: dict[str, Any]) -> Matrix:
    """The rows that `predict` is asked about, as a table."""
    n = len(tidy["mean"])
    if len(tidy["std"]) != n or len(tidy["theta"]) != n + 1 or (tidy["std"] <= 0).any():
        raise ValueError(
            f"mean has {n} values, so std needs {n}, all above 0, and theta needs {n + 1}. They "
            f"have {len(tidy['std'])} and {len(tidy['theta'])}. Take all three from the same fit."
        )
    x = as_rows(x, n)
    if x.shape[1] != n:
        raise ValueError(
            f"The model has {n} features but each row of x has {x.shape[1]}. Give a value for each."
        )
    asked, fitted = _feature_names(given["x"], n), _feature_names(given["mean"], n)
    if asked and fitted and list(map(plain_name, asked)) != list(map(plain_name, fitted)):
        raise ValueError(f"x has the features {asked}. Give {fitted}, in that order.")
    return x


def _feature_names(value: Any, n: int) -> list[str]:
    """A table's column names, or the index of a Series that holds one value for each feature."""
    rows, names = labels_of(value)
    if hasattr(value, "iloc") and value.ndim == 1:
        names = rows if n > 1 else ()
    return [name for name in names if isinstance(name, str)]


def _prepare_run(tidy: dict[str, Any], in_closed_form: bool) -> None:
    """Refuse a run that is too long, and give the others their own copy of the data."""
    m, n = tidy["X"].shape if "X" in tidy else (len(tidy["y"]), 2)
    passes = tidy.get("iterations", tidy.get("passes"))
    steps = passes * math.ceil(m / tidy.get("batch_size", m))
    most = min(MOST_STEPS, MOST_PATH_VALUES // n)
    if not in_closed_form:
        rows_per_step = min(m, tidy.get("batch_size", m))
        most = min(most, MOST_WORK // (rows_per_step * n) if "X" in tidy else MOST_LOOP_WORK // m)
    if steps > most:
        raise ValueError(
            f"{steps:,} steps would take too long or too much memory: on {m:,} rows and {n} "
            f"parameters the limit is {most:,}. Standardize the features, so that fewer steps "
            "are enough, or use normal_equation."
        )
    if "X" in tidy and not in_closed_form:
        # Products with a tall matrix are several times faster when it is stored by columns.
        tidy["X"], tidy["y"] = np.array(tidy["X"], order="F"), tidy["y"].copy()


def _pass_labels_on(labels: Labels, result: Any) -> None:
    """Let what `standardize` and `design_matrix` return keep the labels of their features."""
    if isinstance(result, tuple):
        remember(result[0], labels)
        remember(result[1], labels)
    else:
        remember(result, Labels(labels.rows, ["ones", *labels.columns]))
