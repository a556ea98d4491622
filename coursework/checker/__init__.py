"""`check` runs a learner's function on small problems, and explains what it did."""

import inspect
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from coursework.checker.attempt import Attempt
from coursework.checker.exercises import EXERCISES, Exercise, Problem
from coursework.checker.feedback import Feedback, briefly, example_of
from coursework.checker.mistakes import diagnose, explain_error

_LIBRARIES = {"coursework", "numpy", "pandas", "scipy", *sys.stdlib_module_names}
_SAMPLE_STD = (
    "You used the sample standard deviation, which divides by m - 1, as pandas does. The lessons "
    "divide by m, so their numbers differ a little from yours. Both lead to the same predictions."
)


def check(name: str, function: Callable[..., Any]) -> Feedback:
    """Try `function` as the answer to the exercise `name`, as in `check("cost", my_cost)`."""
    if isinstance(function, str) and function in EXERCISES and not isinstance(name, str):
        return Feedback(f'The name comes first: `check("{function}", my_{function})`.')
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. Choose from: {', '.join(EXERCISES)}.")
    if not callable(function):
        return Feedback(
            f"`check` needs the function itself, and it got a value ({type(function).__name__}). "
            f'Give its name with no brackets after it and no quotes: `check("{name}", my_{name})`.'
        )
    exercise = EXERCISES[name]
    if not _takes(function, exercise.parameters.split(", ")):
        return Feedback(
            "Your function does not take the arguments that this exercise passes, in their order. "
            f"Its first line should be `def my_{name}({exercise.parameters}):`."
        )
    with redirect_stdout(_Silence()), redirect_stderr(_Silence()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with np.errstate(all="ignore"):
            return _judge(exercise, function)


def _judge(exercise: Exercise, function: Callable[..., Any]) -> Feedback:
    attempt = Attempt(exercise, function, exercise.problems())
    if not attempt.failures:
        attempt = Attempt(exercise, function, [_as_integers(t.problem) for t in attempt.trials])
        attempt.on_integers = True
    if not attempt.failures:
        remark = _SAMPLE_STD if attempt.conventions else ""
        return Feedback("Correct on every problem tried.", advice=remark, passed=True)

    trial = attempt.failures[0]
    if isinstance(trial.error, NotImplementedError) and (place := _place_of(trial.error)):
        if place[0] == getattr(function, "__name__", place[0]):
            waiting = "Not tried yet. Delete the `raise` line, and write your code in its place."
        else:
            waiting = f"Your function calls `{place[0]}`, which is not written yet. Do that first."
        return Feedback(waiting, tried=False)

    if found := diagnose(attempt):
        mistake, trial = found
        summary, advice, name = mistake.happened, mistake.nudge, mistake.name
    else:
        what = "stops with an error" if trial.error else "gives a wrong result"
        summary, name = f"Your function {what}. This is the smallest input that shows it.", None
        advice = "Work through this input by hand, and compare each step with what your code does."
        if trial.error:
            advice = explain_error(trial.error)
        elif not trial.is_well_shaped:
            advice = f"It should return {exercise.returns}."
    if attempt.on_integers:
        summary += " It is right on floats, but here the whole numbers were passed as integers."
    if helpers := [name for name in attempt.notebook if name.startswith("my_")]:
        advice += f" It calls `{helpers[0]}`, so make sure that passes its own check."
    example = example_of(trial)
    if trial.error and (place := _place_of(trial.error)) and place[1]:
        example[f"in {place[0]}:"] = place[1]
    return Feedback(summary, example, advice, mistake=name)


class _Silence(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _takes(function: Callable[..., Any], names: list[str]) -> bool:
    """Other names will do, but the same names in another order would get the wrong values."""
    try:
        theirs = list(inspect.signature(function).bind(*names).arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not say what they take.
        return True
    return theirs == names or sorted(theirs) != sorted(names)


def _as_integers(problem: Problem) -> Problem:
    whole = {name: np.array(v, int) for name, v in problem.items() if not np.any(v % 1)}
    return problem | {name: v if v.ndim else int(v) for name, v in whole.items()}


def _place_of(error: BaseException) -> tuple[str, str] | None:
    """The name of the learner's function in which `error` arose, and the line."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES:
            line = linecache.getline(frame.f_code.co_filename, number)
            name = frame.f_code.co_qualname.removesuffix(f".<locals>.{frame.f_code.co_name}")
            is_nameless = frame.f_code.co_name.startswith("<")  # Such as a list comprehension.
            return name if is_nameless else frame.f_code.co_name, briefly(line)
    return None
