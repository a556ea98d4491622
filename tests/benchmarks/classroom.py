"""The labs, the checker, the lessons and the import."""

import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from timeit import timeit

import nbformat
import numpy as np
from checker_answers import WRONG
from IPython.core.pylabtools import print_figure
from jupyter_lab import chromium, open_lab, serve
from lessons import PATHS, read, run
from problems import RAW
from test_checker import body_of, define
from timing import best, bests, row

from coursework import check, labs
from coursework.figures.costs import cost_surface

LABS = {2: labs.line, 3: labs.descent, 7: labs.learning_rate, 8: labs.batches}
KEY_TO_PICTURE = """key => new Promise(done => {
    const start = performance.now()
    const place = document.querySelector(".lab-live .widget-html-content")
    new MutationObserver((_, watcher) => {
        watcher.disconnect()
        place.querySelector("img").decode().then(() =>
            requestAnimationFrame(() => done((performance.now() - start) / 1000)))
    }).observe(place, {childList: true})
    const handle = document.querySelector(".lab-live .noUi-handle")
    handle.dispatchEvent(new KeyboardEvent("keydown", {key}))
})"""


def redraw_inline(lab):
    """What the inline backend does to a figure, though without even building it again."""
    scene, _ = lab.update(**lab.values())
    return print_figure(scene.figure, "png", base64=True)


def redraws():
    heaviest = labs.batches()
    heaviest.controls["batch_size"].value = 1
    named = {f"Lesson {number}'s lab": make() for number, make in LABS.items()}
    for name, lab in (named | {"Lesson 8's lab, batches of 1": heaviest}).items():
        yield row(name, lab.frame, {"whole figure, inline": partial(redraw_inline, lab)})

    X, y, grid = RAW[0][:, :2], RAW[1].to_numpy(float), np.linspace(0, 200, 100)
    loop = {
        "double loop": lambda: [[np.mean((X @ [a, b] - y) ** 2) / 2 for a in grid] for b in grid]
    }
    yield row("100 × 100 cost surface", lambda: cost_surface(X, y, grid, grid), loop)

    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder)) as server,
        chromium() as browser,
    ):
        for number in LABS:
            page = open_lab(browser, server, PATHS[number - 1].name)
            times = []
            for key in ["ArrowLeft", "ArrowRight"] * 10:
                page.wait_for_timeout(100)
                times.append(page.evaluate(KEY_TO_PICTURE, key))
            yield f"Lesson {number}'s lab, key press to picture", statistics.median(times), "", None
            page.close()


def waits():
    def python(script):
        return partial(subprocess.run, [sys.executable, "-c", script], check=True)

    descent = "import coursework as c; repr(c.gradient_descent([[1]], [3], [0], 0.1, 900))"
    yield row(
        "Import and descend",
        python(descent),
        {"importing NumPy and pandas": python("import numpy, pandas")},
    )

    answers = [
        partial(check, name, define(name, body_of(name, *recipe)))
        for name in WRONG
        for recipes in WRONG[name].values()
        for recipe in recipes
    ]
    slowest = max(answers, key=lambda answer: timeit(answer, number=1))
    yield "`check`, slowest of the tests' wrong answers", best(slowest), "", None

    plot = nbformat.v4.new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])")
    notebooks = [nbformat.v4.new_notebook(cells=[plot]), *map(read, PATHS)]
    one_plot, *lessons = bests([partial(run, notebook) for notebook in notebooks], rounds=3)
    for number, seconds in enumerate(lessons, start=1):
        yield f"Run All, lesson {number}", seconds, "one plot", one_plot
