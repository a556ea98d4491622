"""The table of mistakes that `check` can name, and how each one is recognized.

Most are known by their numbers: they match a formula in exercises.py with a slip switched on.
Slips that go together are joined by " + ".
The rest are known by a function in symptoms.py.
"""

import re
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from coursework.checker import symptoms
from coursework.checker.attempt import Attempt
from coursework.checker.exercises import Slips, Trial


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
            trial = symptoms.first(
                _slipped(attempt, set(slip.split(" + "))) for slip in mistake.clue
            )
        if trial:
            names = " and ".join(f"`{name}`" for name in symptoms.notebook_variables(attempt))
            changed = " and ".join(f"`{name}`" for name in trial.changed)
            happened = mistake.happened.format(names=names, changed=changed)
            return mistake._replace(happened=happened), trial
    return _two_mistakes(attempt)


def explain_error(error: BaseException) -> str:
    """What Python's message means, in a beginner's words."""
    said = f"{type(error).__name__}: {error}"
    hints = (hint for pattern, hint in ERROR_HINTS.items() if re.search(pattern, said))
    return next(
        hints, "Print each value that the line uses, just before it, in a call of your own."
    )


def _two_mistakes(attempt: Attempt) -> tuple[Mistake, Trial] | None:
    """To stay quick, this tries only the first slip of each row, which is its usual form."""
    rows = [(row, row.clue[0]) for row in MISTAKES if not callable(row.clue)]
    for (mistake, slip), (_, other) in combinations(rows, 2):
        if trial := _slipped(attempt, {slip, other}):
            nudge = f"{mistake.nudge} There is a second mistake too, so check again afterwards."
            return mistake._replace(nudge=nudge), trial
    return None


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
            return symptoms.first(trial for trial in trials if not trial.is_right)
    except ValueError:  # These slips make the shapes clash.
        pass
    return None


# The first row that fits is the one reported. So plain facts come first, then exact numbers,
# then the broader symptoms. Rows that can fit lessons 2 and 3 use no matrix terms.
MISTAKES = [
    Mistake(
        "caret-power",
        symptoms.inverts_with_caret,
        "Your function stops in the way that `^ -1` does. In Python, `^` is not a power.",
        "No operator gives the inverse of a matrix, not even `**`. Look in `np.linalg`.",
    ),
    Mistake(
        "caret-power",
        symptoms.error_saying(symptoms.CARET),
        "Your function uses `^`, which in Python is not a power: it compares the bits of integers.",
        "Python writes a power with two stars.",
    ),
    Mistake(
        "no-return",
        symptoms.returns_nothing,
        "Your function finishes without returning anything, so its caller gets `None`.",
        "Printing a value only shows it. Which statement hands it back?",
    ),
    Mistake(
        "global-variable",
        symptoms.uses_notebook_variables,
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
        "Your function does the work of only one turn of a loop, and leaves the rest undone.",
        "Look at the indentation. Is a line that should repeat outside its loop? "
        "Is `return`, which ends the whole function at once, inside one?",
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
        symptoms.scales_on_wrong_axis,
        "Your function takes a mean or a standard deviation across different features.",
        "Each column needs its own, taken down its rows. Look up the `axis` argument.",
    ),
    Mistake(
        "wrong-axis",
        ["sum of all cells", "mean of all cells", "sum along rows", "mean along rows"]
        + ["mean of all cells + no 1/m"],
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
            symptoms.error_saying(r"Cannot cast ufunc .* to dtype\('int"),
            symptoms.drops_fractions,
            ["whole theta", "whole slopes", "whole sums", "whole z"],
        )
    ),
    Mistake(
        "broadcasting",
        symptoms.makes_a_table,
        "Your function combines a column of numbers with a flat array. NumPy then pairs every "
        "value of one with every value of the other, and makes a square table.",
        "Print the `.shape` of both sides of each subtraction: (3, 1) and (3,) are not the same.",
    ),
    Mistake(
        "elementwise-product",
        symptoms.multiplies_cell_by_cell,
        "Your function multiplies cell by cell, as `*` does, and the products are never added up.",
        "A matrix product multiplies and then adds. Which of your products should be one?",
    ),
    Mistake(
        "fixed-size",
        symptoms.handles_one_feature,
        "Your function is right with one feature, but not with more.",
        "Look for anything that assumes the size, such as `theta[1]`, `[:, 0]` or `range(2)`.",
    ),
    Mistake(
        "mutated-input",
        symptoms.changes_arguments,
        "Your function changes the caller's {changed}, so the next call would start from "
        "different values.",
        "`a -= b` and `a[i] = b` write into the array that was passed in. "
        "How can you make a new one instead?",
    ),
]

# Exceptions that fit no row above. These explain Python's message, and name no mistake.
ERROR_HINTS = {
    "matmul|not aligned": "In a product `A @ b`, each row of `A` must be as long as `b`. "
    "Print the `.shape` of both sides, and check their order and any `.T`.",
    "could not be broadcast": "Two arrays in that line differ in size. Print the `.shape` of each.",
    "^(Name|UnboundLocal)Error": "That name has no value yet. Check its spelling, and that an "
    "earlier line sets it. Multiplying needs a `*`, and NumPy's functions need their `np.`.",
    "is not callable": "Round brackets straight after a value try to call it as a function. "
    "Multiplying needs a `*`, and `.T` and `.shape` take no brackets.",
    "builtin_function_or_method": "A method such as `.mean` does nothing until `()` calls it.",
    "is not iterable": "A `for` loop needs several things to go through. `range(k)` counts to k.",
    "only integer|indices must be": "What goes in square brackets must be a position: 0, 1, 2... "
    "`for i in x` gives the values of x, and not their positions.",
    "out of bounds|out of range": "That position is past the end. Python counts from 0, and the "
    "number of rows differs from one problem to the next.",
}
