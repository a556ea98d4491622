"""Split a text file or a spreadsheet into rows of cells. tidying.py makes a table of them."""

import csv
import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from coursework.reading.header import Rows, usual_width
from coursework.reading.tidying import finish, tabulate
from coursework.reading.values import MISSING, has_number, is_number

MAX_TEXT_MB = 500
MAX_SPREADSHEET_MB = 50  # Compressed, so it holds far more per byte.
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = "\t;|, "  # Ties go to the first, which is the least likely to be part of a value.
SAMPLE_LINES = 100
LARGE_BYTES = 100_000


def load_table(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a text file or a spreadsheet, or say what stops it from being read with certainty.

    A file with no header gets the names x1, x2, ..., and y for its last column.
    """
    file = Path(path).expanduser()
    if not file.exists():
        raise FileNotFoundError(
            f"There is no file at {os.fspath(path)!r}. Check the name and its ending, and put the "
            f"file in {Path.cwd()} or give its full path. Type a Windows path with an r before "
            r'the quotes: r"C:\data\houses.csv". Download a file from the web first.'
        )
    if not file.is_file():
        raise ValueError(f"{file} is a folder or a device. Give the path of a data file.")
    is_spreadsheet = file.suffix.lower() in SPREADSHEETS
    limit = MAX_SPREADSHEET_MB if is_spreadsheet else MAX_TEXT_MB
    size = file.stat().st_size
    if size > limit * 1_000_000:
        raise ValueError(f"{file.name} is over the limit of {limit} MB. Save fewer rows.")
    if is_spreadsheet:
        return finish(tabulate(_spreadsheet_rows(file), separator=None))
    if size > LARGE_BYTES:
        # Whatever the quick way trips on, the careful way below either reads or explains.
        with suppress(ValueError):
            if (table := _read_quickly(file)) is not None:
                return finish(table)
    return finish(tabulate(*_text_rows(file.read_bytes())))


def _spreadsheet_rows(file: Path) -> Rows:
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(
            file, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise ValueError(
            f"{file.name} is damaged, locked by a password, or not a spreadsheet ({error}). "
            "Open it and save it again as .xlsx or .csv."
        ) from None
    cells = {
        name: [list(map(_cell_text, row)) for row in sheet.to_numpy()]
        for name, sheet in sheets.items()
    }
    # A sheet with no numbers is empty or holds notes.
    filled = {name: rows for name, rows in cells.items() if any(map(has_number, rows))}
    if len(filled) > 1:
        raise ValueError(
            f"{file.name} has several sheets: {', '.join(filled)}. "
            "Save the one with your table as a file of its own."
        )
    return {line: row for rows in filled.values() for line, row in enumerate(rows, start=1)}


def _cell_text(cell: object) -> str:
    text = str(cell).strip().removesuffix(" 00:00:00")
    # The number 1.234 is written as 1.2340, so that its point cannot be taken to mark thousands.
    return text + "0" if isinstance(cell, float) and text[-4:-3] == "." else text


def _text_rows(data: bytes) -> tuple[Rows, str]:
    """The cells of each line, and the separator between them."""
    # With next to no text to judge by, the first encoding that fits all the bytes wins. Judged as
    # prose, a table's − and m² look so messy that sound UTF-8 would be taken for cp1252.
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(data, steps=1, chunk_size=1, cp_isolation=encodings).best()
    if decoded is None or "\0" in str(decoded):
        raise ValueError("The file is not readable text. Save it as CSV UTF-8 or as .xlsx.")
    lines = io.StringIO(str(decoded), newline=None).readlines()
    if lines and (declared := re.match(r'"?sep=(.)', lines[0])):  # Excel's way to say it
        lines[0], separator = "\n", declared[1]
    else:
        separator = _find_separator(lines)
    return dict(_split(lines, separator, strict=True)), separator


def _split(lines: list[str], separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {line} has a quotation mark that does not enclose a whole value, or a very "
            f"long value: {lines[line - 1].strip()[:80]!r}. Correct or remove it."
        ) from None


def _find_separator(lines: list[str]) -> str:
    sample = list(islice((line for line in lines if re.match(r"\s*[^#\s]", line)), SAMPLE_LINES))
    sample = sample or lines[:SAMPLE_LINES]
    first, *rest = [line.strip() for line in sample] or [""]
    if not re.search(r"[\t;|,]|^[-+.\d\s]*$", first) and rest and all(map(is_number, rest)):
        return ";"  # One name above one column: its commas and spaces are parts of numbers.

    def plausibility(separator: str) -> tuple[bool, bool, bool, int]:
        rows = [row for _, row in _split(sample, separator, strict=False) if any(row)]
        width = usual_width(rows)
        fitting = [row for row in rows if len(row) == width > 1]
        records = sum(map(has_number, fitting))
        splits_most_lines = records > 0 and 2 * len(fitting) > sum(map(has_number, rows))
        splits_header = records < len(fitting)
        leaves_only_numbers = any(all(map(is_number, filter(None, row))) for row in fitting)
        return splits_most_lines, splits_header, leaves_only_numbers, records

    return max(SEPARATORS, key=plausibility)


def _read_quickly(file: Path) -> pd.DataFrame | None:
    """pandas' own reading, if it agrees with a careful one at the top and stays regular below."""
    with file.open("rb") as stream:
        top = b"".join(islice(stream, SAMPLE_LINES))
    rows, separator = _text_rows(top)
    sample = tabulate(rows, separator)
    has_decimal_commas = separator != "," and any(
        "," in cell and is_number(cell) for line in sample.index for cell in rows[line]
    )
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        table = pd.read_csv(
            file,
            compression=None,
            sep=r"\s+" if separator == " " else separator,
            decimal="," if has_decimal_commas else ".",
            header=None,
            skiprows=int(sample.index[0]) - 1,
            skipinitialspace=f"{separator} ".encode() in top,  # Slow, so only where needed.
            na_values=list(MISSING),
            keep_default_na=False,
        )
    table.columns = sample.columns
    pairs = zip(sample.items(), table.items(), strict=True)
    if not all(_agrees(careful, quick, separator) for (_, careful), (_, quick) in pairs):
        return None
    texts = [i for i, dtype in enumerate(table.dtypes) if dtype.kind == "O"]
    if texts and separator != " " and _has_padding(file, separator):
        for i in texts:  # pandas keeps the spaces, which would split one category into two.
            trimmed = table.iloc[:, i].str.strip()
            table.isetitem(i, trimmed.mask(trimmed.isin(MISSING)).array)
    # pandas pads a short row with missing values, and takes a comment for a text value.
    gaps = np.flatnonzero(table.iloc[:, -1].isna())
    if len(gaps):
        separators = (len(table) - len(sample)) * (table.shape[1] - 1)
        has_blank_row = table.iloc[gaps].isna().all(axis="columns").any()
        if has_blank_row or _count(separator, file, offset=len(top)) != separators:
            return None
    may_hold_comments = table.dtypes.iloc[0].kind == "O" and _count("#", file, offset=len(top))
    return None if may_hold_comments and b"\n#" in file.read_bytes()[len(top) - 1 :] else table


def _agrees(careful: "pd.Series[Any]", quick: "pd.Series[Any]", separator: str) -> bool:
    """Whether a whole column starts with the values of the sample, and keeps to their kind."""
    kinds = careful.dtype.kind + quick.dtype.kind
    expected, found = careful.reset_index(drop=True), quick.iloc[: len(careful)]
    if kinds in ("ii", "ff") or (kinds == "if" and separator in ", "):
        return np.allclose(expected, found, rtol=1e-9, atol=0, equal_nan=True)
    if kinds == "if":  # Gaps are fine, but the sample gave no clue to whether 1.234 means 1234.
        return np.array_equal(expected, found) and not (quick > np.floor(quick)).any()
    is_uniform = kinds in ("OO", "bb") and pd.api.types.infer_dtype(quick) in ("string", "boolean")
    return is_uniform and expected.equals(found)


def _has_padding(file: Path, separator: str) -> bool:
    """Whether any space stands next to the edge of a value."""
    data, block = np.asarray(np.memmap(file, mode="r")), 2**17  # Small enough to stay in the cache.
    for start in range(0, len(data), block):
        part = data[start : start + block + 1]
        is_space = part == ord(" ")
        is_edge = (part == ord(separator)) | (part == ord('"')) | (part < ord(" "))
        if (is_space[1:] & is_edge[:-1]).any() or (is_space[:-1] & is_edge[1:]).any():
            return True
    return bool(data[-1] == ord(" "))


def _count(character: str, file: Path, offset: int) -> int:
    """How often a character occurs from `offset` on, without copying the file into memory."""
    return int(np.count_nonzero(np.memmap(file, mode="r")[offset:] == ord(character)))
