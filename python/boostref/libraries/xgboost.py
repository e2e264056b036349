"""XGBoost 1.4 and later: its own file, with a record of the bins, categories and parameters."""

from __future__ import annotations

import copy
import json
import math
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import xgboost

from ..training import Gathered, Json, Training
from .record import OFFSETS, category_columns, in_use, names, offset_name, precisions
from .stopping import xgboost_stop
from .xgboost_fit import History, Setup


def gather(model: Any, training: Training) -> Gathered:
    setup = Setup(model, training)
    # boostref's models have offsets only with one raw score.
    offsets = training.offsets if setup.class_count < 2 else None
    with ThreadPoolExecutor() as beside:
        predicting = beside.submit(raw_scores, model, training.x, offsets, setup.reading)
        matrix = setup.matrix()
    history = History(setup, matrix)
    if history.is_repeatable is False and (missing := setup.unstated_missing()) is not None:
        warnings.warn(f"{missing:g} is taken as missing: only that gives this model", stacklevel=4)
        return gather(model, replace(training, params=training.params | {"missing": missing}))

    declared = training.params
    lost_offsets = {OFFSETS: training.offsets is not None and offsets is None}
    record = names(training, setup.labels) | {
        "config": json.dumps(setup.config),
        "isDeclared": bool(declared),
        "isRepeatable": history.is_repeatable,
        "bins": history.bins,
        "nEstimators": declared.get("n_estimators", declared.get("num_boost_round")) or setup.asked,
        "missingValue": None if math.isnan(setup.reading["missing"]) else setup.reading["missing"],
        "offset": None if offsets is None else offset_name(training, "base_margin"),
        "categories": categories_of(setup.booster, training.x),
        "precision": precisions(training),
        "stop": xgboost_stop(model),
        "unsupported": in_use(history.unsupported | lost_offsets),
    }
    text, scores = text_of(model, record), predicting.result()
    return Gathered(
        "xgboost", text, scores, labels=setup.labels, absent=math.nan, declared=declared
    )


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
