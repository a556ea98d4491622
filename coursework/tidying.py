"""Make a table from rows of cells: find the header, read the numbers, refuse what is unclear."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Rows = dict[int, list[str]]  # The cells of each row, under its line number in the file.

MISSING = {"", "?", ".", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
# How digits are written with each decimal mark. The other mark, or a space, separates thousands.
STYLES = {
    mark: re.compile(
        rf"(?:(?:[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?|(?i:inf|infinity)"
    )
    for mark, thousands in (".,", ",.")
}
SIGN, UNIT = r"([-+−–]?)", r"(R\$|US\$|[$€£¥₹%]|)"
NUMBER = re.compile(rf"{SIGN}{UNIT}\s?{SIGN}({STYLES['.'].pattern}|{STYLES[','].pattern})\s?{UNIT}")
SUMMARY = re.compile(
    r"(?i)((\w+ )?(sub-?)?totals?|sum(me|a)?|som(a|me)|gesamt|mean|average|avg|median)( \(.*)?:?"
)
FOOTNOTE = re.compile(r"\*.*|.*: .*|(\S+ ){4}.*")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def has_number(row: Iterable[str]) -> bool:
    return any(map(is_number, row))


def usual_width(rows: Iterable[list[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def tabulate(rows: Rows, separator: str | None) -> pd.DataFrame:
    """A table with line numbers for its index, and "" for the name of an unnamed column."""
    names, rows = _separate_header(rows, separator)
    if not rows:
        raise ValueError("The file has no rows of numbers. Check that it is the one you saved.")
    columns = zip(names or [""] * usual_width(rows.values()), *rows.values(), strict=True)
    filled = [column for column in columns if any(column)]
    names = [column[0] for column in filled]
    if not any(names):
        names = [*(f"x{position}" for position in range(1, len(filled))), "y"]
    values = _typed_columns([column[1:] for column in filled], names, list(rows), separator)
    return pd.DataFrame(dict(enumerate(values)), index=list(rows)).set_axis(names, axis="columns")


def _typed_columns(
    columns: list[Sequence[str]], names: list[str], lines: list[int], separator: str | None
) -> Iterator[object]:
    labels = [repr(name) if name else str(position + 1) for position, name in enumerate(names)]
    numbers = [_plain_numbers(column, labels[i], lines) for i, column in enumerate(columns)]
    misfits = [_misfits(cells) for cells, _ in numbers]
    ruled_out = {mark for column in misfits for mark, rows in column.items() if rows}
    for i, (cells, unit) in enumerate(numbers):
        if not cells:
            yield _text_values(columns[i])
        elif mark := _decimal_mark(cells, unit, ruled_out, separator):
            yield _number_values(cells, mark)
        else:
            marked = [row for row, cell in enumerate(cells) if "." in cell or "," in cell]
            row = min(filter(None, misfits[i].values()), key=len, default=marked)[0]
            cause = (
                "has a different decimal mark from other values in the file"
                if ruled_out
                else "has a mark that could start the decimals or separate thousands"
            )
            raise ValueError(
                f"Line {lines[row]}, column {labels[i]}: {columns[i][row]!r} {cause}. Use one "
                "decimal mark throughout and no thousands marks, or save the table as .xlsx."
            )


def _separate_header(rows: Rows, separator: str | None) -> tuple[list[str], Rows]:
    """The names, if there are any, and the rows of data, all of the same width."""
    rows = {line: row for line, row in rows.items() if any(row) and row[0][:3] != "```"}
    comments = {line: row for line, row in rows.items() if _is_comment(row)}
    rows = {line: row for line, row in rows.items() if line not in comments}
    if not rows:
        return [], {}
    width = usual_width(rows.values())
    while width > 1 and not any(any(r[width - 1 : width]) for r in rows.values()):
        width -= 1  # Separators at the end of every line add no column.

    def fits(row: list[str]) -> bool:
        return len(row) >= width and not any(row[width:])

    def may_be_title(row: list[str]) -> bool:
        return not fits(row) or (width > 1 == sum(map(bool, row)) and not has_number(row))

    start = next((line for line, row in rows.items() if not may_be_title(row)), min(rows))
    above = [line for line in rows if line < start]
    top = [row[:width] for line, row in rows.items() if line >= start and fits(row)][:100]
    names: list[str] = []
    if top and _is_header(top, start):
        names = rows.pop(start)[:width]
        for line in above:
            if not all(map(is_number, filter(None, rows[line]))):  # Only numbers: that is no title.
                del rows[line]
    elif above and _names_all_but_labels(rows[above[-1]], top, separator):
        names = ["", *filter(None, rows[above[-1]])]
        rows = {line: row for line, row in rows.items() if line >= start}
    else:
        for line in above:
            title, *others = rows[line]
            if not any(others) and not is_number(title) and (not others or is_number(top[0][0])):
                del rows[line]
        names = _names_in_comment([row for line, row in comments.items() if line < start], width)
    for line, row in rows.items():
        if not fits(row):
            raise ValueError(
                f"Line {line} has {len(row)} value(s) where most lines have {width}: {row[:12]}. "
                "Delete it if it is a title or a note. Otherwise give every column a name and "
                "every row a value (NA if missing), and put quotes around any value that holds "
                "a separator, such as a decimal comma, a thousands mark or a space."
            )
    return names, {line: row[:width] for line, row in rows.items() if row[:width] != names}


def _is_comment(row: list[str]) -> bool:
    """Rows such as `#1,Ann,3` and `#N/A,3` are data."""
    if not row[0].startswith("#") or row[0] in MISSING:
        return False
    has_values = any(is_number(cell) or cell in MISSING for cell in filter(None, row[1:]))
    return row[0][1:2].isspace() or row[0].strip("#") == "" or not has_values


def _names_in_comment(comments: list[list[str]], width: int) -> list[str]:
    """A header such as `# of rooms,price`, or the `# a b` that numpy.savetxt writes."""
    if not comments:
        return []
    first, *others = comments[-1]
    names = [re.sub(r"^#\s+(?!of )", "", first), *others]
    if first == "#" and len(names) > width:
        del names[0]
    is_remark = has_number(names) or any(re.search(r":( |$)", name) for name in names)
    return names if len(names) == width and not is_remark else []


def _names_all_but_labels(row: list[str], below: list[list[str]], separator: str | None) -> bool:
    """R and pandas leave the column of row labels without a name, or even a separator."""
    if len(row) == len(below[0]):
        return len(row) == 2 and not row[0]
    labels = [cells[0] for cells in below]
    # Between commas, an unquoted 1,234 or 1,5 would make the header look short too.
    is_split_number = separator == "," and all(cells[-1].isdigit() for cells in below)
    return (
        len(row) == len(below[0]) - 1
        and not (has_number(row) or is_split_number)
        and (len(row) > 1 or separator == " ")  # A single cell is otherwise a title.
        and len(set(labels)) == len(labels)
        and (all(map(str.isdigit, labels)) or not has_number(labels))
    )


def _is_header(top: list[list[str]], line: int) -> bool:
    first, *below = top
    if not below:
        return not has_number(first)
    heads = [head for head, *cells in zip(*top, strict=True) if _mostly_numbers(cells)]
    numbers = [head for head in heads if is_number(head)]
    words = [head for head in heads if head not in MISSING and not is_number(head)]
    if not heads:
        return not has_number(first)
    if len(words) > len(numbers):
        return True
    years = [int(number) for number in numbers if _is_year(number)]
    if years and len(years) == len(numbers):
        under = [row[first.index(number)] for row in below for number in numbers]
        is_series = len(years) > 1 and all(0 < abs(b - a) <= 10 for a, b in pairwise(years))
        if words or (is_series and 2 * sum(map(_is_year, under)) < len(under)):
            return True
        is_odd = not any(cell.isdigit() and 3 <= len(cell) <= 5 for cell in under)
    else:
        counts = len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]
        if counts and [first[0], below[0][0]] == ["", "0"]:  # pandas' default names and index
            return True
        is_odd = counts and len(numbers) > 2 and not any(map(str.isdigit, below[0]))
    if words or is_odd:
        raise ValueError(
            f"Line {line} could be the header or a row of data: {first[:12]}. Start the file "
            "with a line of names that each hold a letter, and correct any mistyped number."
        )
    return False


def _is_year(cell: str) -> bool:
    return re.fullmatch(r"(19|20)\d\d", cell) is not None


def _mostly_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return 2 * sum(map(is_number, present)) >= len(present) > 0


def _plain_numbers(cells: Sequence[str], label: str, lines: list[int]) -> tuple[list[str], str]:
    """The cells as a sign, digits and marks, and their unit. A column of text gives no cells."""
    suffixes = {cell.partition(" ")[2] for cell in cells if cell not in MISSING}
    if len(suffixes) == 1 and re.fullmatch(r"°?[^\W\d]+", suffix := suffixes.pop()):
        cells = [cell.removesuffix(f" {suffix}") for cell in cells]  # One unit, as in "242 kg".
    plain, words, units = [], {}, {}
    for line, cell in zip(lines, cells, strict=True):
        if cell in MISSING:
            plain.append("nan")
        elif match := NUMBER.fullmatch(cell):
            sign, before, inner_sign, digits, after = match.groups()
            minus = "-" if (sign + inner_sign).strip("+") else ""
            plain.append(minus + "".join(digits.replace("'", "").replace("’", "").split()))
            units[before + after] = f"{cell!r} on line {line}"
        else:
            words[line] = cell
    if words:
        count = len(plain) - plain.count("nan")
        if count >= 9 * len(words) or (count >= len(words) and len(set(words.values())) <= 2):
            line = min(words)
            raise ValueError(
                f"Line {line}, column {label}: {words[line]!r} is not a number, unlike the values "
                "around it. Correct it, or write NA if it is missing. If a line holds a title, "
                "units, totals or a note, delete it: keep one header and the rows of data."
            )
        return [], ""
    if len(units) > 1:
        raise ValueError(
            f"Column {label} mixes currency or percent signs: {' and '.join(units.values())}. "
            "Put all of its values in one unit, without the sign."
        )
    return plain, "".join(units)


def _misfits(cells: list[str]) -> dict[str, list[int]]:
    """For each decimal mark, the positions of the cells that rule it out."""
    marked = {row: cell.lstrip("-") for row, cell in enumerate(cells) if "." in cell or "," in cell}
    return {
        mark: [row for row, cell in marked.items() if not style.fullmatch(cell)]
        for mark, style in STYLES.items()
    }


def _decimal_mark(
    cells: list[str], unit: str, ruled_out: set[str], separator: str | None
) -> str | None:
    """A column's decimal mark, given those that the whole file rules out, or None if unclear."""
    seen = set(STYLES).intersection("".join(cells))
    if not seen:
        return "."
    if ruled_out:
        return min(set(STYLES) - ruled_out, default=None)
    # Only values like 1.234 or 1,234 are left. Where the comma is the decimal mark, programs
    # separate with semicolons or tabs. Dollars and pounds do not have three decimals.
    is_decimal_point = seen == {"."} and separator in (",", " ") and unit in ("", "%")
    is_thousands_comma = seen == {","} and unit in ("$", "£")
    return "." if is_decimal_point or is_thousands_comma else None


def _number_values(cells: list[str], mark: str) -> object:
    thousands = "," if mark == "." else "."
    cells = [cell.replace(thousands, "").replace(mark, ".") for cell in cells]
    try:
        return np.array([int(cell) for cell in cells], dtype=np.int64)
    except (ValueError, OverflowError):
        return np.array([float(cell) for cell in cells])


def _text_values(cells: Sequence[str]) -> object:
    if all(cell.lower() in ("true", "false") for cell in cells):
        return [cell.lower() == "true" for cell in cells]
    return [np.nan if cell in MISSING else cell for cell in cells]


def finish(table: pd.DataFrame) -> pd.DataFrame:
    """Drop row numbers, name every column, and refuse rows that only sum up the others."""
    _refuse_labelled_summary(table)
    names = ["" if re.fullmatch(r"Unnamed: \d+", name) else name for name in table.columns]
    if not names[0] and _holds_row_numbers(table.iloc[:, 0]):
        table, names = table.iloc[:, 1:], names[1:]
    names = [" ".join(name.split()) or f"x{i}" for i, name in enumerate(names, start=1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{count} columns are named {name!r}. Give each its own name.")
    table.columns = pd.Index(names)
    if not any(dtype.kind in "if" for dtype in table.dtypes):
        raise ValueError(
            f"No column holds only numbers. Line {table.index[0]} reads {list(table.iloc[0])[:12]}"
            ". Separate the values with commas, semicolons or tabs, and leave out any units."
        )
    _refuse_sums(table)
    _refuse_sums(table.iloc[::-1])  # Official statistics often put their totals first.
    table.index = pd.RangeIndex(len(table))
    return table


def _holds_row_numbers(column: "pd.Series[int]") -> bool:
    if column.dtype.kind != "i" or column.min() < 0:
        return False
    values = column.to_numpy()
    if not ((values[1:] > values[:-1]).all() or column.is_unique):  # The first test is quicker.
        return False
    if column.max() > 2 * len(column):  # Filtering rows leaves gaps, but seldom so many.
        raise ValueError(
            f"The first column has no name, and its values ({column.iloc[0]}, ...) could be row "
            "numbers or data. Give it a name in the header, or delete it."
        )
    return True


def _refuse_labelled_summary(table: pd.DataFrame) -> None:
    for line, *cells in table.tail(5).itertuples():
        present = [cell for cell in cells if pd.notna(cell)]
        if not present or not isinstance(label := present[0], str):
            continue
        is_note = line == table.index[-1] and len(present) == 1 and FOOTNOTE.fullmatch(label)
        # "Average" is a grade, not a summary, where other rows have it too.
        is_summary = SUMMARY.fullmatch(label) and (
            "total" in label.lower() or table.iloc[:, cells.index(label)].eq(label).sum() == 1
        )
        if is_note or is_summary:
            raise ValueError(
                f"Line {line}, {label!r}, looks like totals, averages or a footnote. "
                "Delete that line, or reword the label if it is a row of data."
            )


def _refuse_sums(table: pd.DataFrame) -> None:
    filled = {
        name: column.to_numpy()
        for name, column in table.items()
        if column.dtype.kind in "if" and len(column) > 3 and np.isfinite(column.iloc[-1])
    }
    sums = [name for name, values in filled.items() if _ends_in_sum(values, factor=1)]
    # One column can add up by chance, as 1, 2, 3, 6 does, but then without so great a jump.
    is_plain = len(table) > 4 and any(_ends_in_sum(filled[name], factor=2) for name in sums)
    if is_plain or len(sums) == len(filled) > 1:
        raise ValueError(
            f"Line {table.index[-1]} looks like totals: {filled[sums[0]][-1]} in column "
            f"{sums[0]!r} is the sum of the other values. Delete that line, or move it to the "
            "middle of the table if it is a row of data."
        )


def _ends_in_sum(values: NDArray[np.float64], factor: int) -> bool:
    """Whether the last value is the sum of the others, and over `factor` times the largest."""
    above, last = values[:-1], float(values[-1])
    # Nearly every column fails on its last few values, which spares a pass over all of them.
    stands_out = not (above[-20:] >= last).any() and last / factor > np.fmax.reduce(above)
    return bool(stands_out and abs(np.nansum(above) - last) <= 1e-4 * abs(last))
