"""The bins in which XGBoost held a model's rows."""

from __future__ import annotations

import json
from typing import Any

import numpy as np
import xgboost

from ..training import Json


def has_bins(learner: Json) -> bool:
    """Whether XGBoost used bins, and can show them, as it does from 2.0 on."""
    updater = learner["gradient_booster"].get("gbtree_train_param", {}).get("updater")
    return updater == "grow_quantile_histmaker" and hasattr(xgboost.DMatrix, "get_quantile_cut")


def max_bin_of(learner: Json) -> int:
    return int(learner["gradient_booster"]["tree_train_param"]["max_bin"])


def bin_edges(learner: Json, matrix: Any) -> list[list[float]]:
    try:
        starts, cuts = matrix.get_quantile_cut()
    except xgboost.core.XGBoostError:
        # A DMatrix has no bins until something has trained on it.
        xgboost.train({"max_bin": max_bin_of(learner), "max_depth": 1}, matrix, 1)
        starts, cuts = matrix.get_quantile_cut()
    return [edges.tolist() for edges in np.split(cuts, starts[1:-1].astype(int))]


def rounds_off_edges(booster: Any, bins: list[list[float]]) -> int:
    """The rounds up to the last one with a threshold that is none of these edges."""
    known = [set(edges) for edges in bins]
    fields = ("split_indices", "split_conditions", "left_children", "split_type")
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    off_edges = [
        place * booster.num_boosted_rounds() // len(trees) + 1
        for place, tree in enumerate(trees)
        for feature, threshold, left, is_category in zip(*(tree[name] for name in fields))
        if left != -1 and not is_category and float(np.float32(threshold)) not in known[feature]
    ]
    return max(off_edges, default=0)


def routes_otherwise(booster: Any, binned: Any, exact: Any) -> bool:
    """A QuantileDMatrix keeps only each value's bin, by which other trees then route its row."""
    by_bins, by_values = (
        booster.predict(rows, pred_leaf=True, validate_features=False) for rows in (binned, exact)
    )
    return not np.array_equal(by_bins, by_values)
