"""The module has three floors, and a file imports only from its own floor or those below."""

import ast
import subprocess
import sys

import pytest
from lessons import ROOT

# Each floor's files, and the libraries that it adds to those of the floors below.
FLOORS = {
    "math": (
        "model descent run scaling exact convergence accurate arrays inputs columns",
        "numpy",
    ),
    "tables": (
        "bundled datasets reading selecting fitting fitted sums",
        "pandas charset_normalizer python_calamine scipy threadpoolctl",
    ),
    "classroom": (
        "figures labs live checker showing command __init__",
        "matplotlib PIL ipywidgets IPython jupyterlab",
    ),
}
PACKAGE = ROOT / "coursework"


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "file", sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")), ids=str
)
def test_a_file_keeps_to_its_floor(file):
    allowed, part = set(sys.stdlib_module_names), file.parts[0].removesuffix(".py")
    for floor in FLOORS:
        files, libraries = map(str.split, FLOORS[floor])
        allowed |= {*files, *libraries}
        if part in files:
            break
    assert part in files, "Give the new file a floor."
    tree = ast.parse((PACKAGE / file).read_text(encoding="utf-8"))
    assert {name.removeprefix("coursework.").split(".")[0] for name in imported(tree)} <= allowed
    if floor == "math":
        assert "print" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def test_a_descent_loads_no_heavy_library():
    script = (
        "import sys, coursework as c; repr(c.gradient_descent([[1]], [2], [0], 0.1, 9));"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded and not {"pandas", "matplotlib", "scipy", "IPython"} & set(loaded)
