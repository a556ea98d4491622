"""Show a function's source, fold a result away, and time rival calls."""

import inspect
from collections.abc import Callable, Mapping
from html import escape
from timeit import timeit
from typing import Any

from IPython.display import HTML, Markdown, Pretty


def show_source(function: Callable[..., Any], folded: bool = False) -> Markdown:
    """The real source of `function`. Fold it where it is the solution to an exercise."""
    code = f"```python\n{inspect.getsource(function)}```"
    if folded:
        summary = f"Solution: the course's <code>{function.__name__}</code>"
        code = f"<details><summary>{summary}</summary>\n\n{code}\n\n</details>"
    return Markdown(code)


def reveal(result: object) -> HTML:
    """`result`, folded away until the reader has made a prediction."""
    text = result.data if isinstance(result, Pretty) else result
    return HTML(
        "<details><summary>Make your prediction, then click to see the result</summary>"
        f'<pre class="tex2jax_ignore">{escape(str(text))}</pre></details>'
    )


def race(calls: Mapping[str, Callable[[], object]]) -> Pretty:
    """How long each call takes: the best of up to five tries."""
    lines = []
    for name, call in calls.items():
        times: list[float] = []
        while len(times) < 5 and sum(times) < 0.05:
            times.append(timeit(call, number=1))
        lines.append(f"{name:<{max(map(len, calls))}} {min(times) * 1000:10,.2f} ms")
    return Pretty("\n".join(lines))
