"""`check` runs a learner's function on small problems, and explains what it did."""

import inspect
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import copy
from numbers import Number
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from coursework.arrays import Matrix
from coursework.exercises import EXERCISES, Answer, Exercise, Problem, Trial, close
from coursework.feedback import Feedback, briefly, example_of
from coursework.mistakes import LESSON_NAMES, diagnose
from coursework.run import Run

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
            waiting = "Not tried yet: write your code in place of the `raise` line."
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
            advice = "Call it on this input yourself, and print each value that the line uses."
        elif not trial.is_well_shaped:
            advice = f"It should return {exercise.returns}."
    if attempt.on_integers:
        summary += " It is right on floats, but here the whole numbers were passed as integers."
    example = example_of(trial)
    if trial.error and (place := _place_of(trial.error)) and place[1]:
        example[f"in {place[0]}:"] = place[1]
    return Feedback(summary, example, advice, mistake=name)


class Attempt:
    """The trials of one function on one exercise."""

    def __init__(
        self, exercise: Exercise, function: Callable[..., Any], problems: list[Problem]
    ) -> None:
        self.exercise, self.function, self.on_integers = exercise, function, False
        self.notebook = Notebook(function, {})
        self.conventions: set[str] = set()
        self.trials: list[Trial] = []
        for problem in problems:
            self.trials.append(trial := self._call(self.notebook, problem, np.ndarray))
            if not trial.is_right and self.notebook.borrowed.keys() & LESSON_NAMES:
                break  # The cause is plain, and the notebook's `iterations` may be slow.
        if any(map(_has_sample_std, self.trials)):
            self.conventions = {"sample std"}
            self.trials = [
                t._replace(right=exercise.answer(t.problem, self.conventions)) for t in self.trials
            ]
        self.wrong = [trial for trial in self.trials if not trial.is_right]
        self.failures = [trial for trial in self.trials if trial.changed or not trial.is_right]

    def retry(self, trial: Trial, kind: type[Matrix] = np.ndarray, /, **stand_ins: Any) -> Trial:
        """The same call on another kind of array, or with stand-ins for some global variables."""
        return self._call(Notebook(self.function, stand_ins), trial.problem, kind)

    def _call(self, notebook: "Notebook", problem: Problem, kind: type[Matrix]) -> Trial:
        fresh = {name: v.copy().view(kind) if np.ndim(v) else v for name, v in problem.items()}
        right = self.exercise.answer(problem, self.conventions)
        returned, error = None, None
        try:
            returned = notebook.adopt(self.function)(*fresh.values())
        except (Exception, SystemExit) as raised:
            error = raised
        changed = {name: v for name, v in fresh.items() if not np.array_equal(v, problem[name])}
        return Trial(problem, right, returned, _as_answer(returned, len(right)), error, changed)


class Notebook(dict[str, Any]):
    """A stand-in for a function's globals, which notes what is read and spares the real ones."""

    def __init__(self, function: Callable[..., Any], stand_ins: dict[str, Any]) -> None:
        self._real = getattr(function, "__globals__", {})
        self.borrowed: dict[str, Any] = {}
        super().__init__(stand_ins, __name__=self._real.get("__name__", ""))

    def __missing__(self, name: str) -> Any:
        value = self._real[name]
        if not callable(value) and not isinstance(value, ModuleType):
            self.borrowed[name] = value
            if isinstance(value, np.ndarray | list | dict | set) or hasattr(value, "iloc"):
                value = copy(value)
        return self.setdefault(name, self.adopt(value))

    def adopt(self, value: Any) -> Any:
        """If `value` is one of the learner's functions, a twin whose globals are these."""
        if not isinstance(value, FunctionType) or value.__globals__ is not self._real:
            return value
        twin = FunctionType(value.__code__, self, None, value.__defaults__, value.__closure__)
        twin.__kwdefaults__, twin.__dict__ = value.__kwdefaults__, dict(value.__dict__)
        return twin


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


def _has_sample_std(trial: Trial) -> bool:
    """Judged on the longer tables, where m - 1 is not also 1 or the number of columns."""
    if not trial.yours or len(trial.yours) != 3 or len(trial.table) < 5:
        return False
    return close(trial.yours[2], trial.table.std(axis=0, ddof=1))


def _as_integers(problem: Problem) -> Problem:
    whole = {name: np.array(v, int) for name, v in problem.items() if not np.any(v % 1)}
    return problem | {name: v if v.ndim else int(v) for name, v in whole.items()}


def _as_answer(returned: Any, parts: int) -> Answer | None:
    try:
        if parts == 1:
            return (_as_floats(returned.theta if isinstance(returned, Run) else returned),)
        if isinstance(returned, tuple | list) and len(returned) == parts:
            return tuple(map(_as_floats, returned))
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def _as_floats(value: Any) -> Matrix:
    if isinstance(value, tuple | list) and all(np.size(item) == 1 for item in value):
        value = [np.squeeze(item)[()] for item in value]  # Numbers and 1 × 1 arrays may be mixed.
    array = np.asarray(value)
    if array.dtype.kind in "bc" or not all(isinstance(cell, Number) for cell in array.flat):
        raise TypeError  # NumPy would read None as NaN, and the text "3" as 3.
    return array.astype(float)


def _place_of(error: BaseException) -> tuple[str, str] | None:
    """The name of the learner's function in which `error` arose, and the line."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES:
            line = linecache.getline(frame.f_code.co_filename, number)
            name = frame.f_code.co_qualname.removesuffix(f".<locals>.{frame.f_code.co_name}")
            is_nameless = frame.f_code.co_name.startswith("<")  # Such as a list comprehension.
            return name if is_nameless else frame.f_code.co_name, briefly(line)
    return None
