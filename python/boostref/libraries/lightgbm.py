"""LightGBM 3.1 and later: its own file, with a record of the bins, labels and class weights."""

from __future__ import annotations

import json
import math
import re
from concurrent.futures import ThreadPoolExecutor
from numbers import Real
from typing import Any

import lightgbm
import numpy as np

from ..errors import BoostrefError
from ..training import Gathered, Json, Training
from .lightgbm_bins import Bins
from .record import category_columns, in_use, names, offset_name, precisions
from .stopping import lightgbm_stop

# The file has six digits of these, and a draw or a quantile can turn on the seventh.
EXACT = ("alpha", "bagging_fraction", "pos_bagging_fraction", "neg_bagging_fraction")
EXACT_OF_FEATURES = ("feature_fraction", "feature_fraction_bynode")
# What a schedule changes, besides the shares above.
GROWTH = ("learning_rate", "num_leaves", "max_depth", "lambda_l1", "lambda_l2", "min_data_in_leaf")
GROWTH_LIMITS = ("min_sum_hessian_in_leaf", "min_gain_to_split", "max_delta_step", "bagging_freq")
# The mean target at which each objective starts from a score of 0.
NEUTRAL = {"regression": 0, "huber": 0, "binary": 0.5, "poisson": 1, "gamma": 1, "tweedie": 1}
# Given only one class, LightGBM starts at the log odds of 1 − 1e-15, and never splits.
CERTAIN = 34
# The report puts "the model was trained with" before this.
LOST_START = "offsets that were not given, or had its first trees cut off or shuffled"


def gather(model: Any, training: Training) -> Gathered:
    booster = getattr(model, "booster_", model)
    text = booster.model_to_string()
    require_finite_categories(training.x)
    matrix = matrix_of(training.x)
    categorical = [int(j) for j in re.findall(r"\d+", listed(text, "categorical_feature"))]
    with ThreadPoolExecutor() as beside:
        predicting = beside.submit(booster.predict, training.x, raw_score=True)
        # Before 4.0, a Booster that was loaded from a file has no settings.
        settings, parent = settings_of(booster), parent_dataset(booster, training)
        bins = Bins(matrix, settings, categorical, parent) if booster.params else None
        edges = bins.edges(text) if bins else None
    # A Booster may have been given any number of rounds, whatever its num_iterations says.
    has_stopped = booster.best_iteration > 0
    labels = labels_of(model, text, training)
    # The file holds every other parameter.
    declared = {name: value for name, value in training.params.items() if name == "class_weight"}
    weights = declared.get("class_weight", getattr(model, "class_weight", None))
    if isinstance(weights, dict):
        weights = [float(weights.get(k, 1)) for k in getattr(model, "classes_", labels or ())]
    has_offsets = training.offsets is not None and booster.num_model_per_iteration() == 1
    # A Booster that was loaded from a file lists every setting, but has no training set.
    lists_all = "refit_decay_rate" in booster.params
    unsupported = {
        "offsets for several classes": training.offsets is not None and not has_offsets,
        LOST_START: weights is None and lacks_start(text, training, labels),
        "refit": lists_all and hasattr(booster, "train_set"),
        "position": getattr(training.native, "position", None) is not None,
        "bundles of features that overlap": bins is not None and bins.have_overlaps(),
    }
    record = names(training, labels) | {
        "version": lightgbm.__version__,
        "bins": edges,
        "offset": offset_name(training, "offset") if has_offsets else None,
        "classWeights": weights,
        "isWeighted": training.weights is not None,
        "exactSettings": None
        if lists_all
        else numbers_in(booster.params, EXACT + EXACT_OF_FEATURES),
        "isRepeatable": False if has_schedule(model, booster) else None,
        "earlyStopping": has_stopped if has_stopped or model is not booster else None,
        "categoryColumns": category_columns(training.x),
        "precision": precisions(training, "double" if matrix.dtype == np.float64 else "float32"),
        "stop": lightgbm_stop(model),
        "unsupported": in_use(unsupported),
    }
    scores = predicting.result()
    if has_offsets:
        scores = scores + np.ravel(training.offsets)
    return Gathered("lightgbm", with_record(text, record), scores, labels=labels, declared=declared)


def parent_dataset(booster: Any, training: Training) -> Any:
    """A subset, such as a fold of `cv`, has the bins of the Dataset that it was taken from."""
    return getattr(training.native or getattr(booster, "train_set", None), "reference", None)


def require_finite_categories(table: Any) -> None:
    """LightGBM lists the categories as JSON, which has no infinity."""
    for j in category_columns(table):
        if any(value in (math.inf, -math.inf) for value in table.iloc[:, j].cat.categories):
            raise BoostrefError(
                f"the column {table.columns[j]!r} has an infinite category, "
                "which boostref cannot read: train on text"
            )


def listed(text: str, name: str) -> str:
    """A setting in the file's list of them."""
    found = re.search(rf"^\[{name}: (.*)\]$", text, re.MULTILINE)
    return found[1] if found else ""


def numbers_in(settings: Json, wanted: tuple[str, ...]) -> dict[str, float]:
    """The wanted settings under their main names, which take precedence over any alias."""
    aliases = lightgbm.basic._ConfigAliases.get
    return {
        name: float(settings[alias])
        for name in wanted
        for alias in [*sorted(aliases(name) - {name}), name]
        if isinstance(settings.get(alias), Real)
    }


def has_schedule(model: Any, booster: Any) -> bool:
    """An estimator keeps the settings that it was given, and its Booster the last ones."""
    if model is booster:
        return False
    wanted = EXACT + EXACT_OF_FEATURES + GROWTH + GROWTH_LIMITS
    return numbers_in(model.get_params(), wanted) != numbers_in(booster.params, wanted)


def lacks_start(text: str, training: Training, labels: list[Any] | None) -> bool:
    """LightGBM fits no start given offsets. A first tree that holds one has a shrinkage of 1."""
    neutral = NEUTRAL.get(listed(text, "objective"))
    if training.offsets is not None or neutral is None or listed(text, "boost_from_average") != "1":
        return False
    y = np.ravel(training.y)
    mean = np.average(y == labels[1] if labels else y.astype(float), weights=training.weights)
    is_folded = re.findall(r"^shrinkage=(.*)$", text, re.MULTILINE)[:1] == ["1"]
    return not is_folded and not math.isclose(mean, neutral, abs_tol=1e-6)


def labels_of(model: Any, text: str, training: Training) -> list[Any] | None:
    objective = re.search(r"^objective=(binary|multiclass num_class:(\d+))", text, re.MULTILINE)
    if hasattr(model, "classes_"):
        if (name := listed(text, "objective")) in NEUTRAL and not objective:
            raise BoostrefError(f"boostref cannot audit a classifier with the objective {name}")
        return training.labels(model.classes_)
    if not objective:
        return None
    labels = training.labels(range(int(objective[2] or 2)))
    start = re.findall(r"^leaf_value=(\S+)$", text, re.MULTILINE)[:1]
    if objective[1] == "binary" and labels != [0, 1] and start and abs(float(start[0])) > CERTAIN:
        raise BoostrefError(
            "this model saw only one class: LightGBM takes every label above 0 for the same one, "
            f"and y has {labels}. Train it on 0 and 1"
        )
    return labels


def with_record(text: str, record: Json) -> str:
    """LightGBM looks for its own note about pandas on the last line."""
    head, last, tail = text.rpartition("\npandas_categorical:")
    return f"{head}\nboostref:{json.dumps(record)}\n{last}{tail}"


def settings_of(booster: Any) -> Json:
    """The Booster's settings, for a quiet fit on this machine alone."""
    others = (
        "cat_feature",
        "cat_column",
        "categorical",
        "machine",
        "num_machine",
        "workers",
        "nodes",
        "verb",
    )
    own = {name: value for name, value in booster.params.items() if not name.startswith(others)}
    return own | {"verbosity": -1}


def matrix_of(x: Any) -> Any:
    """The features as LightGBM holds them: with codes for categories, and integers as float32."""
    if hasattr(x, "iloc"):
        return lightgbm.basic._data_from_pandas(x, "auto", "auto", None)[0]
    matrix = x.toarray() if hasattr(x, "toarray") else x
    return matrix if matrix.dtype == np.float64 else matrix.astype(np.float32)
