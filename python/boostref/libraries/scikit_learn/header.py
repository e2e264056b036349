"""What every kind of scikit-learn model records."""

from __future__ import annotations

import math
from numbers import Integral
from typing import Any

import numpy as np
import sklearn
from sklearn.base import is_classifier

from ...doubles import are_exact
from ...errors import BoostrefError
from ...training import Json

Estimator = Any


def header(estimator: Estimator, y: Any) -> Json:
    unnamed = [f"x{j}" for j in range(estimator.n_features_in_)]
    name = y.columns[0] if hasattr(y, "columns") else getattr(y, "name", None)
    if getattr(estimator, "n_outputs_", 1) > 1:
        raise BoostrefError("boostref cannot export several outputs: fit one tree for each.")
    if is_classifier(estimator) and len(estimator.classes_) == 1:
        raise BoostrefError("boostref cannot export a classifier that saw only one class.")
    return {
        "format": "boostref-model",
        "formatVersion": 1,
        "library": "scikit-learn",
        "libraryVersion": sklearn.__version__,
        "features": [str(name) for name in getattr(estimator, "feature_names_in_", unnamed)],
        "target": "y" if name is None else str(name),
        **({"classes": labels(estimator.classes_)} if is_classifier(estimator) else {}),
    }


def labels(classes: Any) -> list[Any]:
    """Numbers stay numbers, and truth values are text."""
    plain = classes.tolist()
    are_numbers = are_exact(plain) and not any(isinstance(label, bool) for label in plain)
    return [label if are_numbers else str(label) for label in plain]


def data_precision(x: Any, y: Any, sample_weight: Any, is_rounded: bool) -> Json:
    """pandas writes a float32 or float16 with so few digits that it must be rounded again."""

    def of_columns(values: Any) -> list[str]:
        if hasattr(values, "columns"):
            kinds = list(values.dtypes)
        else:
            kinds = [getattr(values, "dtype", None)] * math.prod(np.shape(values)[1:])
        names = [str(kind).lower() for kind in kinds]
        return [name if name in ("float16", "float32") else "double" for name in names]

    named = {"target": of_columns(y)[0], "weights": of_columns(sample_weight)[0]}
    held: Json = {part: name for part, name in named.items() if name != "double"}
    # All but the histogram boosters round every feature to float32 anyway.
    if set(of_columns(x)) - {"double", "float32" if is_rounded else "double"}:
        held["features"] = of_columns(x)
    return {"dataPrecision": held} if held else {}


def with_unsupported(model: Json, settings: list[Any]) -> Json:
    named = [*model.get("unsupported", []), *settings]
    return {**model, "unsupported": named} if named else model


def class_weights(estimator: Estimator) -> Json:
    given = getattr(estimator, "class_weight", None)
    if isinstance(given, dict):
        return {"classWeights": [float(given.get(k, 1)) for k in estimator.classes_.tolist()]}
    return {} if given is None else {"classWeights": "balanced"}


def boosting_parameters(estimator: Estimator) -> Json:
    if estimator.learning_rate == 0:
        raise BoostrefError("boostref cannot export learning_rate=0: such a model learns nothing.")
    return {
        "nEstimators": int(estimator.n_estimators),
        "learningRate": float(estimator.learning_rate),
    }


def seed_of(estimator: Estimator) -> Json:
    seed = estimator.random_state
    return {"randomState": int(seed)} if isinstance(seed, Integral) else {}
