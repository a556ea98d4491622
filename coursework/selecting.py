"""Find a table's columns by name, and take them as numbers."""

from collections.abc import Hashable, Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd

from coursework.arrays import Vector, as_numbers


def _plain(name: Hashable) -> str:
    return str(name).strip().casefold()


def find_columns(table: pd.DataFrame, wanted: Sequence[Hashable]) -> list[Hashable]:
    """The table's own spelling of each wanted name, whatever its letter case and outer spaces."""
    spellings: dict[str, list[Hashable]] = {}
    for spelling in table.columns:
        spellings.setdefault(_plain(spelling), []).append(spelling)
    found = []
    for name in wanted:
        matches = spellings.get(_plain(name), [])
        matches = [match for match in matches if match == name] or matches
        if len(matches) > 1:
            raise ValueError(f"{name!r} could be any of the columns {matches}. Rename all but one.")
        if not matches:
            nearest = get_close_matches(_plain(name), spellings, n=1, cutoff=0.5)
            hint = f"Did you mean {spellings[nearest[0]][0]!r}? " if nearest else ""
            raise ValueError(
                f"There is no column called {name!r}. {hint}Check the spelling, or add that "
                f"column. The columns given are {list(table.columns[:30])}."
            )
        found.append(matches[0])
    return found


def pick_columns(table: pd.DataFrame, names: Sequence[Hashable]) -> pd.DataFrame:
    """Like table[names], but it forgives letter case and suggests a name for a misspelt one."""
    return table[list(dict.fromkeys(find_columns(table, names)))]


def numeric_column(table: pd.DataFrame, name: Hashable) -> Vector:
    """The column's numbers, uncopied where NumPy can use them as they are."""
    column = table[name]
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return column.to_numpy()
    if column.dtype.kind in "mM":
        raise ValueError(
            f"Column {name!r} holds dates or times. Leave it out of features, or turn it into a "
            f"count, such as (table[{name!r}] - table[{name!r}].min()).dt.days."
        )
    if not pd.api.types.is_numeric_dtype(column):
        text = column[[isinstance(cell, str) for cell in column]]
        words = text[pd.to_numeric(text.astype(object), errors="coerce").isna()]
        for row, cell in (words if len(words) else text).items():
            raise ValueError(
                f"Column {name!r} holds text ({cell[:40]!r} in row {row}). If it should be "
                "numbers, correct it and use pd.to_numeric. If not, leave it out of features, or "
                f"make 0/1 columns with pd.get_dummies(table, columns=[{name!r}], drop_first=True)."
            )
    return as_numbers("The table", column)


def finite_columns(table: pd.DataFrame, names: Sequence[Hashable]) -> list[Vector]:
    """The columns as floats, or an error that names the first missing or infinite value."""
    columns = [numeric_column(table, name) for name in names]
    return [
        as_numbers("The table", pd.Series(column, table.index, name=name, copy=False))
        for name, column in zip(names, columns, strict=True)
    ]
