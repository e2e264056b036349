"""XGBoost 1.4 and later: its own file, with a record of the bins, categories and parameters."""

from __future__ import annotations

import copy
import json
import math
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import xgboost

from ..columns import places_of
from ..training import Gathered, Json, Training
from .record import OFFSETS, category_columns, in_use, names, offset_name, precisions
from .stopping import xgboost_stop
from .xgboost_settings import (
    config_of,
    gives_first_rounds,
    has_unfitted_start,
    may_have_schedule,
    with_declared,
)


def gather(model: Any, training: Training) -> Gathered:
    is_estimator = hasattr(model, "get_booster")
    booster = model.get_booster() if is_estimator else model
    declared = training.params
    missing = declared.get("missing")
    if missing is None:
        missing = getattr(model if is_estimator else training.native, "missing", None)
    missing = math.nan if missing is None else float(missing)
    config = config_of(with_declared(booster, declared) if declared else booster)
    learner = config["learner"]
    reading = {"missing": missing, "nthread": int(learner["generic_param"]["nthread"])}
    reading |= {"feature_types": booster.feature_types, "enable_categorical": True}
    labels = labels_of(model, learner, training)
    # boostref's models have offsets only with one raw score.
    has_one_score = int(learner["learner_model_param"]["num_class"]) < 2
    offsets = training.offsets if has_one_score else None
    with ThreadPoolExecutor() as beside:
        predicting = beside.submit(raw_scores, model, training.x, offsets, reading)
        matrix = matrix_of(learner, training, labels, reading)

    # An estimator shows its callbacks and its objective. A Booster and a file show neither.
    has_schedule = may_have_schedule(declared.get("callbacks", getattr(model, "callbacks", None)))
    is_custom = callable(declared.get("objective", getattr(model, "objective", None)))
    is_shown = is_estimator and not declared
    is_repeatable = not has_schedule and (is_shown or gives_first_rounds(booster, config, matrix))
    seems_custom = not is_shown and is_repeatable is False and has_unfitted_start(learner)
    unsupported = {
        OFFSETS: training.offsets is not None and offsets is None,
        "a custom objective": is_custom,
        "a custom objective, to judge by its start": seems_custom and not is_custom,
    }
    asked = model.get_num_boosting_rounds() if is_shown else None
    record = names(training, labels) | {
        "config": json.dumps(config),
        "isDeclared": bool(declared),
        "isRepeatable": is_repeatable,
        "bins": bin_edges(booster, learner, matrix) if has_bins(learner) else None,
        "nEstimators": declared.get("n_estimators", declared.get("num_boost_round")) or asked,
        "missingValue": None if math.isnan(missing) else missing,
        "offset": None if offsets is None else offset_name(training, "base_margin"),
        "categories": categories_of(booster, training.x),
        "precision": precisions(training),
        "stop": xgboost_stop(model),
        "unsupported": in_use(unsupported),
    }
    scores = predicting.result()
    return Gathered(
        "xgboost", text_of(model, record), scores, labels=labels, absent=math.nan, declared=declared
    )


def labels_of(model: Any, learner: Json, training: Training) -> list[Any] | None:
    if not learner["objective"]["name"].startswith(("binary:", "multi:")):
        return None
    count = max(2, int(learner["learner_model_param"]["num_class"]))
    return training.labels(getattr(model, "classes_", range(count)))


def raw_scores(model: Any, x: Any, offsets: Any, reading: Json) -> Any:
    if hasattr(model, "get_booster"):
        model = copy.copy(model)
        model.missing = reading["missing"]
        return model.predict(x, output_margin=True, base_margin=offsets)
    matrix = xgboost.DMatrix(x, base_margin=offsets, **reading)
    return model.predict(matrix, output_margin=True, validate_features=False)


def text_of(model: Any, record: Json) -> str:
    """Only an estimator's file has the attribute scikit_learn, which says how it predicts."""
    is_estimator = hasattr(model, "get_booster")
    # An estimator's own save_model fails beside a much newer scikit-learn.
    saved = (model.get_booster() if is_estimator else model).copy()
    saved.set_attr(boostref=json.dumps(record), scikit_learn="{}" if is_estimator else None)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.json"
        saved.save_model(str(path))
        return path.read_text(encoding="utf-8")


def categories_of(booster: Any, table: Any) -> Json | None:
    """For each categorical feature of a DataFrame, what its codes stand for."""
    if not hasattr(table, "iloc") or not booster.feature_names:
        return None
    columns = category_columns(table)

    def categories(j: int) -> list[Any]:
        values = table.iloc[:, j].cat.categories.tolist()
        return [value if isinstance(value, (int, float)) else str(value) for value in values]

    return {
        booster.feature_names[j]: categories(j) if j in columns else "codes"
        for j, kind in enumerate(booster.feature_types or [])
        if kind == "c"
    }


def has_bins(learner: Json) -> bool:
    """Whether XGBoost used bins, and can show them, as it does from 2.0 on."""
    updater = learner["gradient_booster"].get("gbtree_train_param", {}).get("updater")
    return updater == "grow_quantile_histmaker" and hasattr(xgboost.DMatrix, "get_quantile_cut")


def max_bin_of(learner: Json) -> int:
    return int(learner["gradient_booster"]["tree_train_param"]["max_bin"])


def matrix_of(learner: Json, training: Training, labels: list[Any] | None, reading: Json) -> Any:
    """The same rows, weights and threads give the same bins again."""
    if training.native is not None:
        return training.native
    arguments = reading | {"weight": training.weights, "base_margin": training.offsets}
    arguments["label"] = training.y if labels is None else places_of(training.y, labels)
    if not has_bins(learner):
        return xgboost.DMatrix(training.x, **arguments)
    return xgboost.QuantileDMatrix(training.x, max_bin=max_bin_of(learner), **arguments)


def bin_edges(booster: Any, learner: Json, matrix: Any) -> list[list[float]] | None:
    """None if they lack a threshold of the model, which was then trained on other bins."""
    try:
        starts, cuts = matrix.get_quantile_cut()
    except xgboost.core.XGBoostError:
        # A DMatrix has no bins until something has trained on it.
        xgboost.train({"max_bin": max_bin_of(learner), "max_depth": 1}, matrix, 1)
        starts, cuts = matrix.get_quantile_cut()
    bins = [edges.tolist() for edges in np.split(cuts, starts[1:-1].astype(int))]
    known = [set(edges) for edges in bins]
    fields = ("split_indices", "split_conditions", "left_children", "split_type")
    are_edges = all(
        left == -1 or is_category or float(np.float32(threshold)) in known[feature]
        for tree in json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"][
            "trees"
        ]
        for feature, threshold, left, is_category in zip(*(tree[name] for name in fields))
    )
    return bins if are_edges else None
