"""Checks the rows that a user passes, and puts them in the few forms that `Rows` promises."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from .datasets import is_dataset, rows_in
from .doubles import numbers_of
from .errors import BoostrefError
from .names import in_order_of, require_same_places
from .training import Rows


def with_dataset(rows: Rows) -> Rows:
    """The rows, with what a DMatrix or Dataset holds in place of what was not given."""
    if not is_dataset(rows.x):
        return rows
    given = {part: values for part, values in vars(rows).items() if values is not None}
    held = rows_in(rows.x)
    return replace(held, **given | {"x": held.x})


def validation_sets(eval_set: Any, training: Rows) -> list[Rows]:
    """No sets, if one lacks what its metric needs. The stop then stays unchecked."""
    if eval_set is None:
        return []
    # LightGBM also takes one bare pair.
    is_pair = isinstance(eval_set, tuple) and len(eval_set) > 1 and hasattr(eval_set[0], "shape")
    is_bare = is_pair or not isinstance(eval_set, (list, tuple))
    sets = [with_dataset(rows_of(entry)) for entry in ([eval_set] if is_bare else eval_set)]
    for part in ("offsets", "groups"):
        is_lacking = any(getattr(rows, part) is None for rows in sets)
        if is_lacking and getattr(training, part) is not None:
            form = "(X, y, sample_weight, offset, group)"
            warnings.warn(
                f"eval_set lacks its {part}, so it is not used: give {form}", stacklevel=3
            )
            return []
    return sets


def rows_of(entry: Any) -> Rows:
    if is_dataset(entry):
        return Rows(entry, None)
    if not isinstance(entry, (list, tuple)) or not 2 <= len(entry) <= 5:
        raise BoostrefError("eval_set must be a list of (X, y) pairs")
    # xgboost.train pairs each DMatrix with a name.
    return Rows(entry[0], None) if isinstance(entry[1], str) else Rows(*entry)


def checked(rows: Rows, model: Any, place: str = "") -> Rows:
    """The rows that the model itself was given. `place` goes before their names in an error."""
    takes_text = getattr(model, "is_categorical_", None) is not None
    x = in_order_of(model, table_of(rows.x, f"{place}X", takes_text))
    require_same_places(model, x, f"{place}X")
    require_single_categories(x)
    count, width = x.shape
    expected = feature_count(model) or width
    if width != expected:
        raise BoostrefError(f"{place}X has {width} columns, but the model has {expected} features")
    if rows.y is None:
        raise BoostrefError(f"{place}y is needed: the targets that the model was given")
    y, weights, offsets, groups = (
        None if values is None else one_per_row(values, place + name, count)
        for name, values in {
            "y": rows.y,
            "sample_weight": rows.weights,
            "offset": rows.offsets,
            "group": queries_of(rows.groups, count),
        }.items()
    )
    return Rows(x, y, weights, offsets, groups, rows.native)


def table_of(x: Any, name: str, takes_text: bool = False) -> Any:
    if hasattr(x, "to_pandas"):
        x = x.to_pandas()
    if not hasattr(x, "iloc") and not hasattr(x, "tocsr"):
        kinds = "biufOU" if takes_text else "biuf"
        is_usable = isinstance(x, np.ndarray) and x.dtype.kind in kinds
        x = np.asarray(x) if is_usable else numbers_of(x, name)
    if x.ndim != 2 or 0 in x.shape:
        raise BoostrefError(f"{name} must have rows and columns, but its shape is {x.shape}")
    return x.tocsr() if hasattr(x, "tocsr") else x


def require_single_categories(x: Any) -> None:
    for name, dtype in x.dtypes.items() if hasattr(x, "iloc") else ():
        if any(isinstance(category, tuple) for category in getattr(dtype, "categories", ())):
            raise BoostrefError(f"the column {name!r} has tuples as categories: train on text")


def feature_count(model: Any) -> int | None:
    for method in ("num_features", "num_feature"):
        if hasattr(model, method):
            return int(getattr(model, method)())
    return getattr(model, "n_features_in_", None)


def queries_of(groups: Any, count: int) -> Any:
    """Each row's query. The libraries' own `group` lists the queries' sizes, and serves too."""
    given = np.asarray(groups)
    are_sizes = given.ndim == 1 and given.dtype.kind in "iuf" and len(given) < count
    if are_sizes and given.sum() == count and (given >= 0).all():
        return np.repeat(np.arange(len(given)), given.astype(int))
    return groups


def one_per_row(values: Any, name: str, count: int) -> Any:
    """A Series, which keeps its name, or else an array."""
    column = values if hasattr(values, "iloc") else np.asarray(values)
    if column.shape[1:] == (1,):
        column = column.iloc[:, 0] if hasattr(column, "iloc") else column[:, 0]
    if column.shape != (count,):
        raise BoostrefError(
            f"{name} must have one entry for each of {count} rows, but its shape is {column.shape}"
        )
    is_missing = column.isna() if hasattr(column, "isna") else [v is None or v != v for v in column]
    if np.any(is_missing):
        raise BoostrefError(f"{name} is missing at position {np.argmax(is_missing)}")
    return column
