"""XGBoost 1.4 and later: its own file, with a record of the bins, categories and parameters."""

from __future__ import annotations

import copy
import json
import math
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import xgboost

from ..doubles import places_of
from ..training import Gathered, Json, Training
from .record import OFFSETS, category_columns, in_use, names, offset_name, precisions
from .stopping import xgboost_stop
from .xgboost_bins import bin_edges, has_bins, max_bin_of, rounds_off_edges, routes_otherwise
from .xgboost_settings import (
    config_of,
    gives_rounds,
    has_changed_settings,
    has_unfitted_start,
    is_continued,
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
    # An estimator holds the settings of its fit, unless set_params has changed them since.
    is_repeatable = not has_schedule and (
        not has_changed_settings(booster, config, matrix)
        if is_shown
        else gives_rounds(booster, config, matrix)
    )
    seems_custom = not is_shown and is_repeatable is False and has_unfitted_start(learner)
    bins = bin_edges(learner, matrix) if has_bins(learner) else None
    # A model that has other thresholds was trained on other bins, at least in its first rounds.
    earlier = rounds_off_edges(booster, bins) if bins else 0
    asked = model.get_num_boosting_rounds() if is_shown else None
    is_rerouted = is_continued(booster, config, matrix, earlier, asked) and routes_otherwise(
        booster[:earlier], matrix, xgboost.DMatrix(training.x, **reading)
    )
    unsupported = {
        "earlier trees, which XGBoost applied to the new rows' bins": is_rerouted,
        OFFSETS: training.offsets is not None and offsets is None,
        "a custom objective": is_custom,
        "a custom objective, to judge by its start": seems_custom and not is_custom,
    }
    record = names(training, labels) | {
        "config": json.dumps(config),
        "isDeclared": bool(declared),
        "isRepeatable": is_repeatable,
        "bins": None if earlier else bins,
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


def matrix_of(learner: Json, training: Training, labels: list[Any] | None, reading: Json) -> Any:
    """The same rows, weights and threads give the same bins again."""
    if training.native is not None:
        return training.native
    arguments = reading | {"weight": training.weights, "base_margin": training.offsets}
    arguments["label"] = training.y if labels is None else places_of(training.y, labels)
    if not has_bins(learner):
        return xgboost.DMatrix(training.x, **arguments)
    return xgboost.QuantileDMatrix(training.x, max_bin=max_bin_of(learner), **arguments)
