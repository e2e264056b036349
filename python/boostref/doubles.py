"""The user's values as doubles, with nothing rounded."""

from __future__ import annotations

from typing import Any

import numpy as np

from .errors import BoostrefError

# The command line refuses more. A sparse matrix could fill the memory before it gets there.
MOST_CELLS = 250_000_000


def numbers_of(values: Any, name: str) -> Any:
    try:
        if hasattr(values, "iloc"):
            return values.to_numpy(dtype=float, na_value=np.nan)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise BoostrefError(f"{name} must hold numbers: {error}") from None


def nearest_finite(values: Any) -> Any:
    """An infinity as the largest double of its sign, which is how an audit reads it."""
    largest = np.finfo(float).max
    return np.clip(np.asarray(values, dtype=float), -largest, largest)


def places_of(values: Any, labels: list[Any]) -> Any:
    """A validation set may hold a LabelEncoder's numbers, though the training set has labels."""
    found = np.ravel(values).tolist()
    places = {label: place for place, label in enumerate(labels)}
    if not set(found) <= set(places) and set(found) <= set(places.values()):
        return np.array(found, dtype=float)
    try:
        return np.array([places[label] for label in found], dtype=float)
    except KeyError as error:
        raise BoostrefError(f"the label {error} is none of the classes {labels[:9]}") from None


def dense(sparse: Any, absent: float) -> Any:
    rows, columns = sparse.shape
    if rows * columns > MOST_CELLS:
        raise BoostrefError(f"X has {rows:,} × {columns:,} cells, and the limit is {MOST_CELLS:,}")
    entries = sparse.tocoo(copy=True)
    entries.sum_duplicates()
    values = np.full(sparse.shape, absent, order="F")
    values[entries.row, entries.col] = entries.data
    return values


def are_exact(labels: list[Any]) -> bool:
    """Whether doubles hold these labels. If not, all of them are text, as in a CSV file."""
    return all(isinstance(label, (int, float)) and abs(label) < 2**53 for label in labels)
