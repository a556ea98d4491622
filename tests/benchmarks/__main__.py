"""Time everything a user waits for, beside a peer. Prints Markdown tables.

uv run --group benchmarks python tests/benchmarks [SECTION ...]
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # For the helpers that the tests share.

import classroom
import functions

SECTIONS = {
    section.__name__: section
    for section in [
        functions.descents,
        functions.formulas,
        functions.fits,
        functions.files,
        classroom.redraws,
        classroom.waits,
    ]
}

for name in sys.argv[1:] or SECTIONS:
    print(
        f"\n### {name.capitalize()}\n\n| What | Ours, ms | Peer | Peer ÷ ours |\n|---|--:|---|--:|"
    )
    for what, ours, peer, theirs in SECTIONS[name]():
        ratio = f"{theirs / ours:,.{2 if theirs < 10 * ours else 0}f}" if theirs else ""
        print(
            f"| {what} | {ours * 1000:,.{2 if ours < 0.01 else 0}f} | {peer} | {ratio} |",
            flush=True,
        )
