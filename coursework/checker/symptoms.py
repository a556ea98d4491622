"""Tests for the mistakes that no formula matches. Each returns a trial that shows one, or None."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, product
from operator import mul
from types import SimpleNamespace
from typing import Any

import numpy as np

from coursework.checker.attempt import Attempt
from coursework.checker.exercises import EXERCISES, LESSON_NAMES, LESSON_RESULTS, Trial, close

CARET = r"bitwise_xor|for \^|perform 'r?xor'"  # How NumPy, Python and pandas object to it.


def first(trials: Iterable[Trial | None]) -> Trial | None:
    return next(filter(None, trials), None)


def error_saying(pattern: str) -> Callable[[Attempt], Trial | None]:
    return lambda attempt: first(t for t in attempt.failures if re.search(pattern, str(t.error)))


def inverts_with_caret(attempt: Attempt) -> Trial | None:
    """Python reads `A ^ -1 @ B` as `A ^ (-1 @ B)`, and so fails before it reaches the `^`."""
    if attempt.exercise is not EXERCISES["normal_equation"]:
        return None
    return error_saying(f"{CARET}|operand 0 does not have enough dimensions")(attempt)


def returns_nothing(attempt: Attempt) -> Trial | None:
    finished = [trial for trial in attempt.trials if not trial.error]
    some_steps = [trial for trial in finished if trial.problem.get("iterations") != 0]
    return first(some_steps) if all(trial.returned is None for trial in finished) else None


def changes_arguments(attempt: Attempt) -> Trial | None:
    return first(trial for trial in attempt.trials if trial.changed)


def notebook_variables(attempt: Attempt) -> list[str]:
    """The global variables, defined or not, that stand where an argument belongs."""
    if not attempt.wrong:
        return []
    borrowed, error = attempt.notebook.borrowed, attempt.wrong[0].error
    missing = [error.name or ""] if isinstance(error, NameError) else []
    if names := LESSON_NAMES & {*borrowed, *missing} | LESSON_RESULTS & {*borrowed}:
        return sorted(names)
    # Any other variable may be a harmless constant, unless the call's own data does better.
    trial = attempt.wrong[len(attempt.wrong) // 2]  # Quick, yet too big to be right by luck.
    own = [*trial.problem.values(), len(trial.table), trial.table.shape[1] + 1]
    for count in (1, 2):
        for chosen, values in product(combinations(borrowed, count), product(own, repeat=count)):
            stand_ins = dict(zip(chosen, map(_fresh, values), strict=True))
            alike = all(np.ndim(v) == _dimensions(borrowed[name]) for name, v in stand_ins.items())
            if alike and attempt.retry(trial, **stand_ins).is_right:
                return sorted(chosen)
    return []


def _fresh(value: Any) -> Any:
    return value.copy() if np.ndim(value) else value


def _dimensions(value: Any) -> int:
    return getattr(value, "ndim", int(isinstance(value, list)))


def uses_notebook_variables(attempt: Attempt) -> Trial | None:
    return attempt.wrong[0] if notebook_variables(attempt) else None


def drops_fractions(attempt: Attempt) -> Trial | None:
    wrong = attempt.wrong
    if attempt.on_integers:
        return first(trial for trial in wrong if trial.yours)
    # A hair's breadth decides whether 3 is stored as 3 or as 2.
    cut = (
        any(t.yours and close(t.yours[0], np.trunc(t.right[0] * k)) for k in (1 - 1e-9, 1 + 1e-9))
        for t in wrong
    )
    return first(wrong) if len(wrong) > 1 and all(cut) else None


def scales_on_wrong_axis(attempt: Attempt) -> Trial | None:
    for trial in attempt.wrong:
        x = trial.table
        if not trial.yours or len(trial.yours) != 3 or x.shape[1] == 1:
            continue
        z, mean, std = trial.yours
        for axis, ddof in product((None, 1), (0, 1)):
            centre, spread = x.mean(axis, keepdims=True), x.std(axis, ddof=ddof, keepdims=True)
            if close(mean, centre) or close(std, spread) or close(z, (x - centre) / spread):
                return trial
    return None


def handles_one_feature(attempt: Attempt) -> Trial | None:
    moving = [trial for trial in attempt.trials if trial.problem.get("iterations") != 0]
    if all(trial.is_right == (trial.table.shape[1] == 1) for trial in moving):
        return first(trial for trial in moving if not trial.is_right)
    return None


class _TableMade(Exception):
    pass


class _NoTables(np.ndarray[Any, Any]):
    """An array that objects when a column meets a flat array, or a row, of the same length."""

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
        shapes = {np.shape(value) for value in inputs}
        k = max(map(np.size, inputs))
        is_crossed = k > 1 and (k, 1) in shapes and shapes & {(k,), (1, k)}
        if is_crossed and ufunc in (np.add, np.subtract, np.multiply):
            raise _TableMade
        options.pop("out", None)
        result = getattr(ufunc, method)(*map(np.asarray, inputs), **options)
        return result.view(_NoTables) if np.ndim(result) else result


class _StarIsAt(np.ndarray[Any, Any]):
    """An array for which `*` with a table is the matrix product, whichever way round fits."""

    def __mul__(self, other: Any) -> Any:
        return _matrix_product(self, other)

    def __rmul__(self, other: Any) -> Any:
        return _matrix_product(other, self)

    def __sub__(self, other: Any) -> Any:
        # The learner may have turned y into a column, to fit the table that `*` made.
        return np.subtract(self, np.squeeze(other) if self.ndim == 1 else other)


def _matrix_product(a: Any, b: Any) -> Any:
    if np.ndim(a) * np.ndim(b) >= 2:
        for left, right in ((a, b), (b, a), (np.transpose(a), b)):
            if np.shape(left)[-1] == len(right):
                return left @ right
    return np.multiply(a, b)


def _retry_with(attempt: Attempt, kind: type[Any]) -> tuple[Trial, Trial]:
    """A large lopsided trial, where sizes cannot agree by chance, and its rerun on such arrays."""
    trial = max(attempt.failures, key=lambda trial: trial.table.size)
    # As NumPy has them, these three would get round the special array.
    keeping = {"asarray": np.asanyarray, "array": partial(np.array, subok=True), "multiply": mul}
    return trial, attempt.retry(trial, kind, np=SimpleNamespace(**vars(np) | keeping))


def makes_a_table(attempt: Attempt) -> Trial | None:
    before, after = _retry_with(attempt, _NoTables)
    if before.is_right or not isinstance(after.error, _TableMade):
        return None
    return first(t for t in attempt.wrong if len(t.table) > 1) or before


def multiplies_cell_by_cell(attempt: Attempt) -> Trial | None:
    if attempt.exercise.has_one_feature or attempt.on_integers:
        return None
    before, after = _retry_with(attempt, _StarIsAt)
    mended = after.is_right or after.is_well_shaped > before.is_well_shaped
    mended |= isinstance(before.error, ValueError) and not after.error
    # Where `*` is the last product, adding up its cells gives the right answer.
    cells = before.yours[0] if before.yours else np.array(0)
    unsummed = any(close(cells.sum(axis), before.right[0]) for axis in range(cells.ndim))
    if before.is_right or not (mended or (unsummed and cells.size > 2)):
        return None
    return first(trial for trial in attempt.failures if not trial.is_well_shaped) or before
