"""The table of mistakes that `check` can name, and how each one is recognized.

Most are known by their numbers: they match a formula in exercises.py with a slip switched on.
Slips that go together are joined by " + ".
The rest have a symptom: a function that returns the trial that shows the mistake, or None.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, product
from operator import mul
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from coursework.exercises import EXERCISES, Slips, Trial, close

if TYPE_CHECKING:
    from coursework.checker import Attempt

LESSON_NAMES = {"m", "n", *(name for e in EXERCISES.values() for name in e.parameters.split(", "))}
_CARET = r"bitwise_xor|for \^|perform 'r?xor'"  # How NumPy, Python and pandas object to it.


class Mistake(NamedTuple):
    name: str
    clue: list[str] | Callable[[Attempt], Trial | None]  # Any one of these slips, or a symptom.
    happened: str  # May mention {names}, the notebook's variables, or {changed}, the arguments.
    nudge: str


def diagnose(attempt: Attempt) -> tuple[Mistake, Trial] | None:
    """The first mistake in the table that explains the attempt, with a trial that shows it."""
    for mistake in MISTAKES:
        if callable(mistake.clue):
            trial = mistake.clue(attempt)
        else:
            trial = _first(_slipped(attempt, set(slip.split(" + "))) for slip in mistake.clue)
        if trial:
            names = " and ".join(f"`{name}`" for name in _notebook_variables(attempt))
            changed = " and ".join(f"`{name}`" for name in trial.changed)
            happened = mistake.happened.format(names=names, changed=changed)
            return mistake._replace(happened=happened), trial
    return _two_mistakes(attempt)


def _two_mistakes(attempt: Attempt) -> tuple[Mistake, Trial] | None:
    """To stay quick, this tries only the first slip of each row, which is its usual form."""
    rows = [(row, row.clue[0]) for row in MISTAKES if not callable(row.clue)]
    for (mistake, slip), (_, other) in combinations(rows, 2):
        if trial := _slipped(attempt, {slip, other}):
            nudge = f"{mistake.nudge} There is a second mistake too, so check again afterwards."
            return mistake._replace(nudge=nudge), trial
    return None


def _first(trials: Iterable[Trial | None]) -> Trial | None:
    return next(filter(None, trials), None)


def _slipped(attempt: Attempt, slips: Slips) -> Trial | None:
    """A wrong trial, if these slips account for all the numbers that the function returned."""
    # With no steps to take, a `return` inside the loop is never reached.
    trials = [t for t in attempt.trials if t.yours and t.problem.get("iterations") != 0]
    if attempt.on_integers or len(trials) < 3:
        return None
    answer, slips = attempt.exercise.answer, slips | attempt.conventions
    try:
        # The smallest problems tell few slips apart, so they come last.
        if all(t.gave(answer(t.problem, slips)) for t in trials[2:] + trials[:2]):
            return _first(trial for trial in trials if not trial.is_right)
    except ValueError:  # These slips make the shapes clash.
        pass
    return None


def _error_saying(pattern: str) -> Callable[[Attempt], Trial | None]:
    return lambda attempt: _first(t for t in attempt.failures if re.search(pattern, str(t.error)))


def _inverts_with_caret(attempt: Attempt) -> Trial | None:
    """Python reads `A ^ -1 @ B` as `A ^ (-1 @ B)`, and so fails before it reaches the `^`."""
    if attempt.exercise is not EXERCISES["normal_equation"]:
        return None
    return _error_saying(f"{_CARET}|operand 0 does not have enough dimensions")(attempt)


def _returns_nothing(attempt: Attempt) -> Trial | None:
    finished = [trial for trial in attempt.trials if not trial.error]
    some_steps = [trial for trial in finished if trial.problem.get("iterations") != 0]
    return _first(some_steps) if all(trial.returned is None for trial in finished) else None


def _changes_arguments(attempt: Attempt) -> Trial | None:
    return _first(trial for trial in attempt.trials if trial.changed)


def _notebook_variables(attempt: Attempt) -> list[str]:
    """The global variables, defined or not, that stand where an argument belongs."""
    if not attempt.wrong:
        return []
    borrowed, error = attempt.notebook.borrowed, attempt.wrong[0].error
    missing = [error.name or ""] if isinstance(error, NameError) else []
    if names := LESSON_NAMES & {*borrowed, *missing}:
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


def _uses_notebook_variables(attempt: Attempt) -> Trial | None:
    return attempt.wrong[0] if _notebook_variables(attempt) else None


def _drops_fractions(attempt: Attempt) -> Trial | None:
    wrong = attempt.wrong
    if attempt.on_integers:
        return _first(trial for trial in wrong if trial.yours)
    # A hair's breadth decides whether 3 is stored as 3 or as 2.
    cut = (
        any(t.yours and close(t.yours[0], np.trunc(t.right[0] * k)) for k in (1 - 1e-9, 1 + 1e-9))
        for t in wrong
    )
    return _first(wrong) if len(wrong) > 1 and all(cut) else None


def _scales_on_wrong_axis(attempt: Attempt) -> Trial | None:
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


def _handles_one_feature(attempt: Attempt) -> Trial | None:
    moving = [trial for trial in attempt.trials if trial.problem.get("iterations") != 0]
    if all(trial.is_right == (trial.table.shape[1] == 1) for trial in moving):
        return _first(trial for trial in moving if not trial.is_right)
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


def _makes_a_table(attempt: Attempt) -> Trial | None:
    before, after = _retry_with(attempt, _NoTables)
    if before.is_right or not isinstance(after.error, _TableMade):
        return None
    return _first(t for t in attempt.wrong if len(t.table) > 1) or before


def _multiplies_cell_by_cell(attempt: Attempt) -> Trial | None:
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
    return _first(trial for trial in attempt.failures if not trial.is_well_shaped) or before


# The first row that fits is the one reported. So plain facts come first, then exact numbers,
# then the broader symptoms. Rows that can fit lessons 2 and 3 use no matrix terms.
MISTAKES = [
    Mistake(
        "caret-power",
        _inverts_with_caret,
        "Your function stops in the way that `^ -1` does. In Python, `^` is not a power.",
        "No operator gives the inverse of a matrix, not even `**`. Look in `np.linalg`.",
    ),
    Mistake(
        "caret-power",
        _error_saying(_CARET),
        "Your function uses `^`, which in Python is not a power: it compares the bits of integers.",
        "Python writes a power with two stars.",
    ),
    Mistake(
        "no-return",
        _returns_nothing,
        "Your function finishes without returning anything, so its caller gets `None`.",
        "Printing a value only shows it. Which statement hands it back?",
    ),
    Mistake(
        "global-variable",
        _uses_notebook_variables,
        "Your function looks for {names} in the notebook, so it cannot work on other data.",
        "Take everything from the arguments, or work it out from them inside the function. "
        "The same goes for any function of yours that it calls.",
    ),
    Mistake(
        "missing-mean",
        ["no 1/m", "no 1/m for intercept", "no 1/m for others"]
        + ["no 1/m + in mean only", "no 1/m + in std only"],
        "Your function uses a sum over the rows where the formula has an average.",
        "Giving it every row twice should change nothing. Where does m come into the formula?",
    ),
    Mistake(
        "precedence",
        ["times m", "times m + halved"],
        "Your function multiplies by m where it should divide by m.",
        "Python reads `1/2*m` from left to right, as half of m. What belongs under the line?",
    ),
    Mistake(
        "precedence",
        ["no brackets"],
        "Your function divides only the mean by the standard deviation, and then subtracts.",
        "Python divides before it subtracts. Which of the two should happen first here?",
    ),
    *(
        Mistake(
            "factor-of-two",
            [slip],
            f"Your function makes the cost, or its slope, exactly {size} what it should be.",
            "The cost has a half in it. In the slope, that half cancels the 2 from the square.",
        )
        for slip, size in (("doubled", "twice"), ("halved", "half of"))
    ),
    Mistake(
        "wrong-count",
        ["1/columns", "1/cells", "n rows"]
        + ["1/columns + in mean only", "1/columns + in std only"],
        "Your function divides by the wrong count: its m is not the number of rows of data.",
        "An average divides by how many things were added up. Work out your m for this input.",
    ),
    Mistake(
        "sign",
        ["reversed", "reversed for intercept", "reversed for others"],
        "Your function has a sign the wrong way round, so it points the opposite way.",
        "Compare each subtraction with the formula: which value comes first, and is it a minus?",
    ),
    Mistake(
        "stale-sum",
        ["stale sums", "stale first sum", "stale other sums", "stale means", "running total"],
        "A sum in your function starts from what was left in it the time before, not from zero.",
        "Find the line that sets each sum to zero. How often does it run, and how often should it?",
    ),
    Mistake(
        "sequential-update",
        ["in turn", "in turn, backwards"],
        "Your function moves one parameter, then uses its new value to find the next one's slope.",
        "All the slopes of a step belong to the same point. What must be ready before any moves?",
    ),
    Mistake(
        "step-count",
        ["step too few"],
        "Your function takes one step fewer than it was asked to.",
        "Count the turns of your loop when `iterations` is 1, and see which values you return.",
    ),
    Mistake(
        "step-count",
        ["step too many"],
        "Your function takes one step more than it was asked to.",
        "Count the turns of your loop when `iterations` is 1.",
    ),
    Mistake(
        "step-count",
        ["one step", "first row only", "first parameter only"],
        "Your function stops after the first turn of a loop, with the rest of the work undone.",
        "A `return` ends the whole function at once. How far is yours indented?",
    ),
    Mistake(
        "step-count",
        ["no steps"],
        "Your function hands back the starting values, as if it had taken no step.",
        "Is the update stored, and is it reached before the `return`? Look at the indentation.",
    ),
    Mistake(
        "step-count",
        ["first row skipped", "last row skipped"],
        "Your function leaves out one row of the data, so its loop is one turn short.",
        "Python counts from 0, and `range` stops before its end. Which rows does your loop visit?",
    ),
    Mistake(
        "unscaled-query",
        ["raw query"],
        "Your function gives the raw x to a theta that was fitted on standardized features.",
        "New rows need the same treatment as the training rows. What are `mean` and `std` for?",
    ),
    Mistake(
        "rescaled-query",
        ["own scale", "own scale, all cells", "own mean", "own std"]
        + ["own scale + sample std", "own std + sample std"],
        "Your function standardizes the new rows by their own mean or standard deviation.",
        "One house's price should not depend on the others in the query. Which scale was theta "
        "fitted on?",
    ),
    Mistake(
        "wrong-axis",
        _scales_on_wrong_axis,
        "Your function takes a mean or a standard deviation across different features.",
        "Each column needs its own, taken down its rows. Look up the `axis` argument.",
    ),
    Mistake(
        "wrong-axis",
        ["sum of all cells", "mean of all cells", "sum along rows", "mean along rows"],
        "Your function adds up terms that belong to different parameters.",
        "Each parameter has its own slope, averaged over the rows. What does each sum run over?",
    ),
    *(
        Mistake(
            "integer-truncation",
            clue,
            "Your function puts fractions into an array of integers, which cannot hold them.",
            "An array made from whole numbers, or copied from one, holds only whole numbers. "
            "Find the array that you write into, and look at its `dtype`.",
        )
        for clue in (
            _error_saying(r"Cannot cast ufunc .* to dtype\('int"),
            _drops_fractions,
            ["whole theta", "whole slopes", "whole sums", "whole z"],
        )
    ),
    Mistake(
        "broadcasting",
        _makes_a_table,
        "Your function combines a column of numbers with a flat array. NumPy then pairs every "
        "value of one with every value of the other, and makes a square table.",
        "Print the `.shape` of both sides of each subtraction: (3, 1) and (3,) are not the same.",
    ),
    Mistake(
        "elementwise-product",
        _multiplies_cell_by_cell,
        "Your function multiplies cell by cell, as `*` does, and the products are never added up.",
        "A matrix product multiplies and then adds. Which of your products should be one?",
    ),
    Mistake(
        "fixed-size",
        _handles_one_feature,
        "Your function is right with one feature, but not with more.",
        "Look for anything that assumes the size, such as `theta[1]`, `[:, 0]` or `range(2)`.",
    ),
    Mistake(
        "mutated-input",
        _changes_arguments,
        "Your function changes the caller's {changed}, so the next call would start from "
        "different values.",
        "`a -= b` and `a[i] = b` write into the array that was passed in. "
        "How can you make a new one instead?",
    ),
]
