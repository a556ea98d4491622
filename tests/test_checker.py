"""The checker accepts right answers, names known mistakes, and guesses at nothing else."""

import linecache
import re

import numpy as np
import pytest
from checker_answers import NOTEBOOK, RIGHT, WRONG, body_of

import coursework
from coursework import check
from coursework.checker.exercises import EXERCISES
from coursework.checker.mistakes import MISTAKES

RIGHT_ANSWERS = [(name, style) for name in RIGHT for style in RIGHT[name]]
WRONG_ANSWERS = [
    (name, mistake, recipe)
    for name in WRONG
    for mistake, recipes in WRONG[name].items()
    for recipe in recipes
]


def run_cell(source):
    """Run the source after the lesson's own cells, as Jupyter would, and return the globals."""
    notebook, path = {"__name__": "__main__"}, "/tmp/ipykernel_1/2.py"
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(NOTEBOOK, notebook)
    exec(compile(source, path, "exec"), notebook)
    return notebook


def define(name, body, parameters=None):
    return run_cell(f"def my_{name}({parameters or EXERCISES[name].parameters}):\n{body}")[
        f"my_{name}"
    ]


def checked(name, *recipe):
    return check(name, define(name, body_of(name, *recipe)))


@pytest.mark.parametrize(("name", "style"), RIGHT_ANSWERS)
def test_right_answers_pass(name, style):
    feedback = checked(name, style)
    assert feedback.passed and feedback.mistake is None, feedback
    is_sample = name == "standardize" and style in ("pandas", "sample")
    assert ("sample standard deviation" in repr(feedback)) == is_sample


@pytest.mark.parametrize("name", EXERCISES)
def test_the_modules_own_functions_pass(name):
    assert check(name, getattr(coursework, name)).passed


@pytest.mark.parametrize(("name", "mistake", "recipe"), WRONG_ANSWERS, ids=str)
def test_wrong_answers_get_their_diagnosis(name, mistake, recipe):
    feedback = checked(name, *recipe)
    assert not feedback.passed and feedback.mistake == mistake, feedback
    assert "yours:" in repr(feedback) and "right:" in repr(feedback)
    assert max(map(len, repr(feedback).splitlines())) <= 100
    if EXERCISES[name].has_one_feature:
        prose = feedback.summary + feedback.advice
        assert not re.search("matri|vector|transpos|inverse|@", prose)


def test_the_answers_cover_every_exercise_and_mistake():
    assert all(len(RIGHT[name]) >= 5 for name in EXERCISES)
    assert all(len(recipes) >= 2 for name in EXERCISES for recipes in WRONG[name].values())
    assert {mistake for _, mistake, _ in WRONG_ANSWERS} == {None, *(m.name for m in MISTAKES)}


@pytest.mark.parametrize("is_defined", [True, False])
@pytest.mark.parametrize(
    ("name", "parameter"),
    [(name, p) for name, exercise in EXERCISES.items() for p in exercise.parameters.split(", ")],
)
def test_a_global_in_place_of_any_argument_is_named(name, parameter, is_defined):
    parameters = re.sub(rf"\b{parameter}\b", "unused", EXERCISES[name].parameters)
    # Reading it through a helper works even where the answer assigns to the same name.
    body = f"    {parameter} = (lambda: look_up())()\n{body_of(name, next(iter(RIGHT[name])))}"
    function = define(name, body, parameters)
    exec(f"def look_up(): return {parameter}", function.__globals__)
    if not is_defined:
        del function.__globals__[parameter]
    feedback = check(name, function)
    assert feedback.mistake == "global-variable" and f"`{parameter}`" in feedback.summary


def test_the_learners_globals_are_left_alone():
    body = "    global m, theta\n    m = 99\n    theta -= 1\n    history.append(1)\n    return 0"
    function = define("cost", body, "X, y, start")
    notebook, before = function.__globals__, dict(function.__globals__)
    check("cost", function)
    assert notebook.keys() == before.keys()
    assert all(notebook[name] is before[name] for name in before)
    assert notebook["theta"].tolist() == [2, 1] and notebook["history"] == []


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("hypothesis", "return theta0 + theta1x", "Multiplying needs"),
        ("hypothesis", "return theta0 + theta1(x)", "try to call it"),
        ("hypothesis", "return [theta0 + theta1 * x[i] for i in x]", "must be a position"),
        ("hypothesis", "return [theta0 + theta1 * x[i] for i in range(6)]", "past the end"),
        ("hypothesis", "return [theta0 + theta1 * x[i] for i in len(x)]", "`range(k)`"),
        ("gradient", "return X @ (X @ theta - y) / len(y)", "as long as `b`"),
        ("standardize", "return x - x.mean, 0, 1", "until `()` calls it"),
        ("gradient", "return (X.T @ (X @ theta - y)).mean()", "different parameters"),
        ("cost", "return errors @ errors / (2 * len(y))", "looks for `errors`"),
    ],
)
def test_a_beginners_slips_are_explained(name, body, said):
    function = define(name, f"    {body}")
    function.__globals__["errors"] = np.ones(6)
    feedback = check(name, function)
    assert said in feedback.summary + feedback.advice


def test_a_total_kept_between_calls_does_not_pass():
    function = define("cost_loop", body_of("cost_loop", "loop", "total = 0 -> global total"))
    function.__globals__["total"] = 0
    assert not check("cost_loop", function).passed


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_stub_gets_one_calm_line(name):
    feedback = check(name, define(name, "    raise NotImplementedError"))
    assert repr(feedback).startswith("Not tried yet") and "\n" not in repr(feedback)
    assert not feedback.passed and feedback.mistake is None


def test_an_unwritten_helper_is_named():
    body = body_of("gradient_descent", "helper")
    function = define("gradient_descent", f"{body}\ndef my_slopes(*_): raise NotImplementedError")
    assert "`my_slopes`, which is not written yet" in repr(check("gradient_descent", function))


def test_an_exception_shows_the_learners_line_and_no_path():
    feedback = check("cost", define("cost", "    return np.load(NAME)\nNAME = '/no/such/a.npy'"))
    assert feedback.mistake is None
    for shown in (repr(feedback), feedback._repr_html_()):
        assert "FileNotFoundError" in shown and "return np.load(NAME)" in shown
        assert "/no/" not in shown and "ipykernel" not in shown


def test_an_unknown_mistake_shows_the_smallest_failing_input():
    feedback = checked("hypothesis", "array", "* x -> * abs(x)")
    assert feedback.example["x ="] == "[3, -2, 0, 3, -7]"
    assert checked("hypothesis", "array", "+ -> *").example["x ="] == "[2]"


def test_a_near_miss_shows_enough_digits():
    example = checked("cost", "mean", "/ 2 -> / 2 + 1e-6").example
    assert (example["yours:"], example["right:"]) == ("4.500001", "4.5")


def test_two_mistakes_are_taken_one_at_a_time():
    assert "second mistake" in checked("cost", "array", " / (2 * m) -> ").advice


def test_html_is_escaped_and_the_same_every_time():
    function = define("cost", "    return '<b>', object()")
    shown = check("cost", function)._repr_html_()
    assert "<b>" not in shown and "&lt;b&gt;" in shown and "0x" not in shown
    assert shown == check("cost", function)._repr_html_()


def test_prints_and_warnings_are_kept_out_of_the_notebook(capsys, recwarn):
    check("cost", define("cost", "    print(X); np.matrix(X); return np.log(-1) + y[0] / 0"))
    assert capsys.readouterr() == ("", "") and not recwarn


def test_interrupting_works_but_exiting_does_not_stop_the_kernel():
    with pytest.raises(KeyboardInterrupt):
        check("cost", define("cost", "    raise KeyboardInterrupt"))
    assert "SystemExit" in repr(check("cost", define("cost", "    raise SystemExit")))


@pytest.mark.parametrize(
    ("name", "function", "hint"),
    [
        ("cost", lambda X, y: 0, "def my_cost(X, y, theta):"),
        ("cost", lambda theta, X, y: 0, "def my_cost(X, y, theta):"),
        ("cost", 3.75, "no brackets"),
        ("gradient", np.ones(2), "no brackets"),
        (coursework.cost, "cost", "name comes first"),
        (np.ones(2), "cost", "name comes first"),
    ],
)
def test_a_muddled_call_is_explained(name, function, hint):
    feedback = check(name, function)
    assert not feedback.passed and hint in feedback.summary


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="hypothesis, cost_loop, .*normal_equation"):
        check("my_cost", coursework.cost)
