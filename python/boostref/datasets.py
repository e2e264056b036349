"""Takes the rows out of XGBoost's DMatrix and LightGBM's Dataset."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import numpy as np

from .doubles import dense
from .errors import BoostrefError
from .libraries import packages_of
from .training import Rows


def is_dataset(x: Any) -> bool:
    return not packages_of(x).isdisjoint({"xgboost", "lightgbm"})


def rows_in(dataset: Any) -> Rows:
    """Its `groups` are the sizes of the queries, as both libraries hold them."""
    if "xgboost" in packages_of(dataset):
        return rows_in_dmatrix(dataset)
    if not hasattr(dataset.data, "shape"):
        raise BoostrefError(
            "this Dataset no longer holds its rows: pass the X and y that it was made from,"
            " or make it with free_raw_data=False"
        )
    parts = (dataset.label, dataset.weight, dataset.init_score, dataset.group)
    return Rows(dataset.data, *parts, native=dataset)


def rows_in_dmatrix(matrix: Any) -> Rows:
    # A QuantileDMatrix keeps only each row's bin, and get_data came with XGBoost 1.7.
    if "Quantile" in type(matrix).__name__ or not hasattr(matrix, "get_data"):
        raise BoostrefError(
            f"this {type(matrix).__name__} cannot give its rows back:"
            " pass the X and y that it was made from"
        )
    x = dense(matrix.get_data(), np.nan).astype(np.float32)
    if matrix.feature_names:
        x = import_module("pandas").DataFrame(x, columns=matrix.feature_names)
    sizes = np.diff(matrix.get_uint_info("group_ptr"))
    parts = (matrix.get_label(), matrix.get_weight(), matrix.get_base_margin(), sizes)
    y, weights, offsets, groups = (part if len(part) > 0 else None for part in parts)
    return Rows(x, y, weights, offsets, groups, native=matrix)
