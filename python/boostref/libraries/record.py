"""The record, named boostref, that XGBoost's and LightGBM's files gain: what they do not save."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..doubles import are_exact
from ..training import Json, Rows

OFFSETS = "offsets"


def names(rows: Rows, labels: list[Any] | None) -> Json:
    """True and False count as 1 and 0, as they do when boostref reads a table."""
    are_numbers = are_exact(labels or [])

    def spelled(label: Any) -> Any:
        if isinstance(label, bool):
            return int(label)
        return label if are_numbers else str(label)

    name, columns = getattr(rows.y, "name", None), getattr(rows.x, "columns", None)
    return {
        "features": None if columns is None else [str(column) for column in columns],
        "target": None if name is None else str(name),
        "classes": None if labels is None else [spelled(label) for label in labels],
    }


def offset_name(rows: Rows, usual: str) -> str:
    """A model's column of offsets may be neither a feature nor the target."""
    taken = {*map(str, getattr(rows.x, "columns", ())), getattr(rows.y, "name", None), "target"}
    name = str(getattr(rows.offsets, "name", None) or usual)
    while name in taken:
        name += "_offset"
    return name


def precisions(rows: Rows, of_matrix: str = "double") -> Json:
    """pandas writes a float32 or float16 with so few digits that it must be rounded again."""

    def own(dtype: Any) -> str | None:
        return str(dtype).lower() if str(dtype).lower() in ("float16", "float32") else None

    dtypes = rows.x.dtypes if hasattr(rows.x, "dtypes") else [rows.x.dtype] * rows.x.shape[1]
    target, weights = (own(np.asarray(values).dtype) for values in (rows.y, rows.weights))
    features = [own(dtype) or of_matrix for dtype in dtypes]
    return {"features": features, "target": target, "weights": weights}


def category_columns(table: Any) -> list[int]:
    return [j for j, dtype in enumerate(getattr(table, "dtypes", [])) if str(dtype) == "category"]


def in_use(settings: dict[str, bool]) -> list[str]:
    return [name for name, is_used in settings.items() if is_used]
