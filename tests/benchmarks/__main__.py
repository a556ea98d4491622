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


def rounded(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:#.2g}"


for name in sys.argv[1:] or SECTIONS:
    print(f"\n### {name.capitalize()}\n")
    print("| What | Ours, ms | Peer | Peer ÷ ours |\n|---|--:|---|--:|")
    for what, ours, peer, theirs in SECTIONS[name]():
        ratio = rounded(theirs / ours) if theirs else ""
        print(f"| {what} | {rounded(ours * 1000)} | {peer} | {ratio} |", flush=True)
