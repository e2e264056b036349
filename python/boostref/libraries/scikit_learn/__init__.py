"""scikit-learn 1.4 and later: a fitted estimator, written in boostref's own model format."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.base import is_classifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import check_is_fitted

from ...errors import BoostrefError
from ...training import Gathered, Json, Rows, Training
from .adaboost import adaboost, adaboost_r2
from .forests import forest
from .gradient_boosting import gradient_boosting
from .header import Estimator, data_precision, header, labels, with_unsupported
from .histogram import histogram_booster
from .trees import single_tree

BODIES: dict[tuple[type, ...], Callable[[Estimator, Rows], Json]] = {
    (DecisionTreeClassifier, DecisionTreeRegressor): single_tree,
    (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor): forest,
    (ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor): forest,
    (ensemble.AdaBoostClassifier,): adaboost,
    (ensemble.AdaBoostRegressor,): adaboost_r2,
    (ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor): gradient_boosting,
    (ensemble.HistGradientBoostingClassifier,): histogram_booster,
    (ensemble.HistGradientBoostingRegressor,): histogram_booster,
}
SHARES = (
    *("subsample", "max_samples", "max_features", "min_samples_leaf", "min_samples_split"),
    *("validation_fraction", "alpha", "quantile"),
)
# The methods that a subclass may replace and still predict by the trees alone.
TRAINING_METHODS = ("fit", "_fit", "_boost", "_make_estimator", "_validate_estimator")
HARMLESS_METHODS = ("__", "score", "get_", "set_", "_more_tags")


def gather(estimator: Estimator, training: Training) -> Gathered:
    model = to_model(estimator, training.y, training.x, training.weights)
    if training.offsets is not None:
        raise BoostrefError("offset is given, but scikit-learn's estimators take none")
    texts = {encoding["column"] for encoding in model.get("encodings", [])}
    numeric = frozenset(j for j, name in enumerate(model["features"]) if name not in texts)
    gathered = partial(Gathered, "boostref", numeric=numeric)
    if not is_classifier(estimator):
        # Only a histogram booster can have a link.
        scores = estimator._raw_predict if "bins" in model else estimator.predict
        return gathered(json.dumps(model), scores(training.x))
    given = training.labels(estimator.classes_)
    text = json.dumps(model | {"classes": labels(np.array(given, dtype=object))})
    if model["algorithm"] in ("gbdt-classifier", "second-order"):
        return gathered(text, estimator.decision_function(training.x), labels=given)
    return gathered(text, estimator.predict_proba(training.x), "probabilities", given)


def to_model(estimator: Estimator, y: Any = None, x: Any = None, sample_weight: Any = None) -> Json:
    """A fitted estimator in boostref's model format.

    `x`, `y` and `sample_weight` are what was passed to `fit`. Without them some draws cannot be
    recovered, so that the audit stays incomplete.
    """
    body = next((body for kinds, body in BODIES.items() if isinstance(estimator, kinds)), None)
    if body is None:
        raise BoostrefError(
            f"boostref cannot export {type(estimator).__name__}. It takes a decision tree, "
            "a forest, AdaBoost or gradient boosting, XGBoost and LightGBM among them. "
            "If this wraps such a model, give that one, with the rows that it was fitted to."
        )
    check_is_fitted(estimator)
    learners = np.ravel(getattr(estimator, "estimators_", []))[:1]
    own_training = [name for part in (estimator, *learners) for name in replaced_methods(part)]
    uncovered = own_training + rounded_shares(estimator)
    target = None if is_classifier(estimator) else y
    held = data_precision(x, target, sample_weight, is_rounded=body is not histogram_booster)
    model = {**header(estimator, y), **held, **body(estimator, Rows(x, y, sample_weight))}
    if body is histogram_booster:
        return with_unsupported(model, [{"setting": m, "hides": "rows"} for m in uncovered])
    return with_unsupported(model, uncovered)


def rounded_shares(estimator: Estimator) -> list[str]:
    """NumPy multiplies a share that is a float32 in that precision, which can move a count."""
    return [
        f"{name} as a {value.dtype}"
        for name, value in estimator.get_params().items()
        if isinstance(value, (np.float32, np.float16)) and name.split("__")[-1] in SHARES
    ]


def replaced_methods(estimator: Estimator) -> list[str]:
    """The training methods that a subclass replaces. One that may predict otherwise is refused."""
    kind = type(estimator)
    base = next((k for k in kind.__mro__ if k.__module__.startswith("sklearn.")), kind)
    replaced = [
        name
        for name, method in inspect.getmembers(base, inspect.isfunction)
        if getattr(kind, name) is not method and not name.startswith(HARMLESS_METHODS)
    ]
    for name in replaced:
        if not name.startswith(TRAINING_METHODS):
            raise BoostrefError(
                f"boostref cannot export {kind.__name__}: it has its own {name}, "
                f"so it may not predict as {base.__name__} does."
            )
    return [f"{kind.__name__}.{name}" for name in replaced]
