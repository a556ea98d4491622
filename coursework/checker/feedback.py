"""What `check` returns, and how it is shown as text and in a notebook."""

import html
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coursework.checker.exercises import Trial, close


@dataclass(frozen=True, repr=False)
class Feedback:
    summary: str
    example: dict[str, str] = field(default_factory=dict)
    advice: str = ""
    passed: bool = False
    mistake: str | None = None
    tried: bool = True

    def __repr__(self) -> str:
        lines = [textwrap.fill(self.summary, 100), *self._example_lines()]
        return "\n".join([*lines, textwrap.fill(self.advice, 100)]).rstrip()

    def _example_lines(self) -> list[str]:
        width = max(map(len, self.example), default=0) + 5
        return [
            textwrap.fill(
                text, 100, initial_indent=f"    {label}".ljust(width), subsequent_indent=" " * width
            )
            for label, text in self.example.items()
        ]

    def _repr_html_(self) -> str:
        colour = "#009e73" if self.passed else "#e69f00" if self.tried else "#999999"
        example = html.escape("\n".join(self._example_lines()))
        parts = [
            _paragraph(self.summary),
            example and f'<pre style="white-space:pre-wrap;margin:0.5em 0">{example}</pre>',
            self.advice and _paragraph(self.advice),
        ]
        style = f"border-left:4px solid {colour};padding:0.3em 0.8em;overflow-wrap:anywhere"
        return f'<div style="{style}">{"".join(parts)}</div>'


def _paragraph(text: str) -> str:
    return "<div>" + re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text)) + "</div>"


def example_of(trial: Trial) -> dict[str, str]:
    """The input of one trial, then the learner's result beside the right one."""
    example = {f"{name} =": _numbers(value) for name, value in trial.problem.items()}
    example |= {f"{name} afterwards:": _numbers(value) for name, value in trial.changed.items()}
    if trial.error is not None:
        example["yours:"] = briefly(f"{type(trial.error).__name__}: {trial.error}")
    labels = ["z, ", "mean, ", "std, "] if len(trial.right) == 3 else [""]
    if trial.yours is None:
        example.setdefault("yours:", briefly(_described(trial.returned)))
        return example | {"right:": ", ".join(map(_numbers, trial.right))}
    for label, yours, right in zip(labels, trial.yours, trial.right, strict=True):
        yours = yours.reshape(right.shape) if yours.squeeze().shape == right.shape else yours
        # A near miss needs more digits, or the two would look alike.
        digits = 5 if close(yours, right) or _numbers(yours) != _numbers(right) else 11
        example[f"{label}yours:"] = briefly(_numbers(yours, digits), 400)
        example[f"{label}right:"] = _numbers(right, digits)
    return example


def _numbers(value: Any, digits: int = 5) -> str:
    if np.ndim(value):
        return f"[{', '.join(_numbers(item, digits) for item in value)}]"
    return f"{round(float(value), 11) + 0:.{digits}g}"  # Adding 0 turns -0 into 0.


def _described(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of length {len(value)}: {value!r}"
    return repr(value)


def briefly(text: str, most: int = 200) -> str:
    """One short line, without the paths and addresses that differ from computer to computer."""
    text = re.sub(r" at 0x\w+|(?<![\w)\]])(?:[A-Z]:)?(?:[/\\]+[\w.~@-]+)+[/\\]+", "", text)
    text = " ".join(text.split())
    return text if len(text) <= most else text[:most] + " ..."
