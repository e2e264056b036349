"""HistGradientBoostingClassifier and HistGradientBoostingRegressor, as second-order models."""

from __future__ import annotations

import math
from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.model_selection import train_test_split
from sklearn.utils.validation import _check_monotonic_cst

from ...columns import column_at, has_own_types, names_in
from ...doubles import nearest_finite
from ...errors import BoostrefError
from ...training import Json, Rows
from .header import Estimator, class_weights

COVERED_LOSSES = ("squared_error", "absolute_error", "quantile", "poisson", "gamma", "log_loss")
# For a loss that is given as an object, one that predicts through the same link.
LOSS_OF_LINK = {
    "IdentityLink": "squared_error",
    "LogLink": "poisson",
    "LogitLink": "log_loss",
    "MultinomialLogit": "log_loss",
}
# The library's least H of a child, which is no parameter.
MIN_CHILD_WEIGHT = 1e-3


class Columns:
    """The trees number the categorical columns first, and see a code for each category."""

    def __init__(self, estimator: Estimator, x: Any) -> None:
        flags = estimator.is_categorical_
        flags = np.zeros(estimator.n_features_in_, bool) if flags is None else flags
        self.features: list[int] = np.argsort(~flags, kind="stable").tolist()
        #: For each categorical feature, what the model file calls each code. NaN is missing.
        self.categories: dict[int, list[float]] = {}
        self.texts: dict[int, list[str]] = {}
        encoder = flags.any() and estimator._preprocessor.named_transformers_["encoder"]
        for feature, known in zip(self.features, encoder.categories_ if encoder else []):
            # A list of dates would hold plain numbers.
            values = [*known] if known.dtype.kind in "mM" else known.tolist()
            self.add(feature, [value for value in values if value == value], x)

    def add(self, feature: int, known: list[Any], x: Any) -> None:
        present = [value for value in known if value is not None]
        names = (
            names_in(column_at(x, feature), present) if has_own_types(x) else plain_names(present)
        )
        if len(set(names)) < len(names):
            raise BoostrefError(
                f"boostref cannot tell apart two categories of X[:, {feature}], which are the same "
                "as doubles or as text: train on text that differs."
            )
        is_text = any(isinstance(name, str) for name in names)
        if is_text:
            self.texts[feature] = names
        numbers = range(len(names)) if is_text else names
        # The library takes None for one more category, the last.
        self.categories[feature] = [*numbers, *[math.nan] * (len(known) - len(present))]


def plain_names(categories: list[Any]) -> list[Any]:
    are_numbers = all(isinstance(value, Real) for value in categories)
    return [float(value) if are_numbers else str(value) for value in categories]


def histogram_booster(estimator: Estimator, rows: Rows) -> Json:
    columns = Columns(estimator, rows.x)
    stall, held_out = stall_of(estimator, rows.y)
    lost_rows = bool(stall.get("validationFraction")) and not held_out
    parameters = {
        "loss": loss_of(estimator),
        "alpha": float(estimator.quantile) if estimator.loss == "quantile" else None,
        "nEstimators": int(estimator.max_iter),
        "earlyStopping": bool(stall),
        "stall": stall or None,
        "init": "fitted" if estimator.loss in COVERED_LOSSES and not lost_rows else None,
        "growth": growth(estimator, columns),
        "uncertainRounds": int(estimator.n_iter_) if estimator.warm_start else None,
    }
    names = getattr(estimator, "feature_names_in_", None)
    edges = dict(zip(columns.features, estimator._bin_mapper.bin_thresholds_))
    optional = {
        "unnamed": ["features"] if names is None else None,
        "categorical": [*columns.categories],
        "encodings": [
            {
                "kind": "codes",
                "column": f"x{j}" if names is None else str(names[j]),
                "categories": texts,
                "unknown": "missing",
            }
            for j, texts in columns.texts.items()
        ],
        "unsupported": unsupported(estimator, lost_rows),
        "heldOut": held_out,
    }
    return {
        "algorithm": "second-order",
        **class_weights(estimator),
        **{name: value for name, value in optional.items() if value},
        "parameters": {name: value for name, value in parameters.items() if value is not None},
        "bins": [[] if j in columns.categories else edges_of(edges[j]) for j in sorted(edges)],
        "start": np.ravel(estimator._baseline_prediction).tolist(),
        "rounds": [
            {"trees": [tree(predictor, columns) for predictor in predictors]}
            for predictors in estimator._predictors
        ],
    }


def edges_of(thresholds: Any) -> list[float]:
    """Among infinite values, the library's edges are infinite or NaN."""
    return sorted(set(nearest_finite(thresholds[~np.isnan(thresholds)]).tolist()))


def loss_of(estimator: Estimator) -> str:
    if estimator.loss in COVERED_LOSSES:
        return str(estimator.loss)
    link = type(estimator._loss.link).__name__
    if link not in LOSS_OF_LINK:
        raise BoostrefError(f"boostref cannot export a loss with the link {link}.")
    return LOSS_OF_LINK[link]


def loss_name(estimator: Estimator) -> str:
    return f"loss={type(estimator._loss).__name__}"


def growth(estimator: Estimator, columns: Columns) -> Json:
    directions = _check_monotonic_cst(estimator, estimator.monotonic_cst)
    return {
        "learningRate": float(estimator.learning_rate),
        "lambda": float(estimator.l2_regularization),
        "alpha": 0,
        "maxDeltaStep": None,
        "gamma": 0,
        "minChildWeight": MIN_CHILD_WEIGHT,
        "minSamplesLeaf": int(estimator.min_samples_leaf),
        "maxDepth": estimator.max_depth and int(estimator.max_depth),
        "maxLeafNodes": estimator.max_leaf_nodes and int(estimator.max_leaf_nodes),
        "order": "best-first",
        "method": "histogram",
        "maxBin": int(estimator.max_bins),
        **({"monotone": directions.tolist()} if directions.any() else {}),
        **({"categorySearch": "prefixes"} if columns.categories else {}),
    }


def unsupported(estimator: Estimator, lost_rows: bool) -> list[Json]:
    settings = [
        (f"max_features={estimator.max_features}", "features", estimator.max_features < 1),
        ("interaction_cst", "features", estimator.interaction_cst is not None),
        (loss_name(estimator), "values", estimator.loss not in COVERED_LOSSES),
        ("held-out rows, which cannot be recovered without y", "rows", lost_rows),
    ]
    return [{"setting": name, "hides": hides} for name, hides, is_used in settings if is_used]


def stall_of(estimator: Estimator, y: Any) -> tuple[Json, list[int]]:
    """The rule that could end the fit, and the rows held out for it. The fit keeps their seed."""
    if not estimator.do_early_stopping_:
        return {}, []
    scoring = estimator.scoring if estimator.loss in COVERED_LOSSES else loss_name(estimator)
    stall: Json = {
        "nIterNoChange": int(estimator.n_iter_no_change),
        "tol": float(estimator.tol),
        "scoring": scoring if isinstance(scoring, str) else getattr(scoring, "__name__", "score"),
    }
    if not estimator._use_validation_data:
        return {**stall, "validationFraction": None}, []
    trained_on = estimator._predictors[0][0].nodes[0]["count"]
    # Then fit was given its own validation rows.
    if estimator.validation_fraction is None or (y is not None and len(y) == trained_on):
        return stall, []
    stall["validationFraction"] = float(estimator.validation_fraction)
    if y is None:
        return stall, []
    _, held_out = train_test_split(
        np.arange(len(y)),
        test_size=estimator.validation_fraction,
        random_state=estimator._random_seed,
        stratify=np.ravel(y) if is_classifier(estimator) else None,
    )
    return stall, sorted(held_out.tolist())


def tree(predictor: Any, columns: Columns) -> Json:
    def stored(node: Any) -> Json:
        if node["is_leaf"]:
            return {"value": float(node["value"])}
        return {"gain": float(node["gain"]), "split": split(node, predictor, columns)}

    return {"nodes": [{"rows": int(node["count"]), **stored(node)} for node in predictor.nodes]}


def split(node: Any, predictor: Any, columns: Columns) -> Json:
    feature = columns.features[node["feature_idx"]]
    fork = {"feature": feature, "left": int(node["left"]), "right": int(node["right"])}
    is_missing_left = bool(node["missing_go_to_left"])
    if node["is_categorical"]:
        # A feature of one category can only be parted from its missing rows, and has no bits.
        known = columns.categories[feature]
        words = predictor.raw_left_cat_bitsets[node["bitset_idx"]]
        lefts = [bool(words[code // 32] >> (code % 32) & 1) for code in range(len(known))]
        lefts = lefts if len(known) > 1 else [not is_missing_left]
        return {**category_rule(known, lefts, is_missing_left), **fork}
    if node["num_threshold"] == math.inf:
        return {"kind": "presence", **fork}
    threshold = float(nearest_finite(node["num_threshold"]))
    rule = {"threshold": threshold, "missing": side(is_missing_left)}
    return {"kind": "threshold", **rule, **fork}


def category_rule(known: list[float], lefts: list[bool], is_missing_left: bool) -> Json:
    """An unknown category goes with the missing values, so the rule lists the other side."""
    is_missing_left = lefts[-1] if math.isnan(known[-1]) else is_missing_left
    return {
        "kind": "category",
        "categories": [value for value, left in zip(known, lefts) if left != is_missing_left],
        "listed": side(not is_missing_left),
        "missing": side(is_missing_left),
    }


def side(is_left: bool) -> str:
    return "left" if is_left else "right"
