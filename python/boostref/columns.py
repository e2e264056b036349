"""The user's columns as features: numbers, or codes with the texts that they stand for."""

from __future__ import annotations

from collections.abc import Container
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from .doubles import dense, nearest_finite, numbers_of
from .errors import BoostrefError


def features_of(
    x: Any, absent: float, numeric: Container[int] = ()
) -> tuple[Any, list[list[str] | None]]:
    """The features, and for each one that is text, what its codes 0, 1, … stand for."""
    if not has_own_types(x):
        values = dense(x, absent) if hasattr(x, "tocsr") else numbers_of(x, "X")
        return values, [None] * x.shape[1]
    columns = [
        (numbers_of(column_at(x, j), "X"), None) if j in numeric else column_of(column_at(x, j))
        for j in range(x.shape[1])
    ]
    return np.array([values for values, _ in columns]).T, [texts for _, texts in columns]


def has_own_types(x: Any) -> bool:
    """Whether each column may have a type of its own, as in a DataFrame or an array of objects."""
    return hasattr(x, "iloc") or (isinstance(x, np.ndarray) and x.dtype.kind in "OU")


def column_at(x: Any, j: int) -> Any:
    return x.iloc[:, j] if hasattr(x, "iloc") else x[:, j]


def column_of(column: Any) -> tuple[Any, list[str] | None]:
    """Numbers stay numbers, also as categories. Anything else is text."""
    if str(column.dtype) != "category":
        with suppress(BoostrefError):
            return numbers_of(column, "X"), None
    codes, categories = coded(column)
    if all(isinstance(value, Real) and not isinstance(value, bool) for value in categories):
        # A missing value has the code −1.
        return np.array([*categories, np.nan])[codes], None
    return np.where(codes < 0, np.nan, codes), [str(value) for value in categories]


def coded(column: Any) -> tuple[Any, list[Any]]:
    """Each row's place among the column's categories, and those categories."""
    if hasattr(column, "iloc"):
        own = column.astype("category").cat
        return own.codes.to_numpy(), own.categories.tolist()
    cells = column.tolist()
    categories = [cell for cell in dict.fromkeys(cells) if cell is not None and cell == cell]
    places = {category: place for place, category in enumerate(categories)}
    return np.array([places.get(cell, -1) for cell in cells]), categories


def names_in(column: Any, categories: list[Any]) -> list[Any]:
    """What `column_of` calls some categories, which a library may hold in a type of its own."""
    if hasattr(column, "iloc"):
        dtype = column.cat.categories.dtype if str(column.dtype) == "category" else column.dtype
        own = type(column)(categories, dtype=object).astype(dtype)
    else:
        own = np.array(categories, dtype=object)
    if column_of(column)[1] is None:
        return [*nearest_finite(numbers_of(own, "X")).tolist()]
    return [str(value) for value in own.tolist()]
