"""Find the numbers in a lesson's prose that its code no longer backs up.

A number must be one that the lesson prints, rounded as the prose rounds it, or a value written
in its code, or listed under "given" in the cell's metadata. Whole numbers up to 12 count only in
bold. A dollar amount or a bold number is a result, and so the lesson must have printed it.
"""

import re

from lessons import shown

PRINTED = re.compile(r"[-−]?\$?\d+(?:[,_]\d{3}(?!\d))*(?:\.\d+)?(?:e[-+−]?\d+)?")
QUOTED = re.compile(r"(\*\*)?(−)?(\$)?(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)( million)?(\*\*)?")
NOT_PROSE = re.compile(
    r"```.*?```|`[^`]*`|\]\([^)]*\)|\b(?:19|20)\d\d\b|^\*\*\d\.\*\*|\^\{[^}]*\}|About \d+ minutes",
    re.DOTALL,
)


def values_in(text):
    return [float(re.sub("[$,_]", "", found).replace("−", "-")) for found in PRINTED.findall(text)]


def unbacked(notebook, answers):
    """`answers` maps a cell's id to what the code of its worked answer printed."""
    printed = values_in(
        " ".join(re.sub("```.*```", "", shown(cell), flags=re.DOTALL) for cell in notebook.cells)
    )
    written = values_in(
        " ".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    )
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        results = printed + values_in(answers.get(cell.id, ""))
        inputs = written + values_in(" ".join(re.findall("```.*?```", cell.source, re.DOTALL)))
        prose = NOT_PROSE.sub(" ", cell.source).replace("$", " ").replace("<span>\\ </span>", "$")
        for quote in QUOTED.finditer(prose):
            opens, minus, dollar, digits, million, closes = quote.groups()
            value, is_result = float(digits.replace(",", "")), dollar or (opens and closes)
            if digits in cell.metadata.get("given", []):
                continue
            if value <= 12 and "." not in digits and not is_result:
                continue
            unit = 10.0 ** -len(digits.partition(".")[2])
            if digits.endswith(",000"):
                unit = 1000
            if million:
                value, unit = value * 1e6, unit * 1e6
            # Without a minus sign, the prose may give the sign in words: "$8,738 lower".
            found = [-v if minus else abs(v) for v in results + ([] if is_result else inputs)]
            if not any(abs(v - value) <= unit * 0.5001 for v in found):
                yield f"{quote.group().strip('*')} in cell {cell.id}"
