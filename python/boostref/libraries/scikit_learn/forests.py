"""Random forests, and extremely randomized trees."""

from __future__ import annotations

import numpy as np
from sklearn.base import is_classifier

from ...training import Json, Rows
from .header import Estimator, class_weights, seed_of, with_unsupported
from .trees import shared_settings, tree


def forest(estimator: Estimator, rows: Rows) -> Json:
    """Each tree keeps its own seed, so a forest needs no `random_state` for a full audit."""
    learners = estimator.estimators_
    rounds: list[Json] = [{"tree": tree(learner)} for learner in learners]
    if estimator.bootstrap:
        for stored, learner, sample in zip(rounds, learners, estimator.estimators_samples_):
            stored.update(sample=np.sort(sample).tolist(), seed=int(learner.random_state))
    is_limited = estimator.bootstrap and estimator.max_samples is not None
    parameters = {
        # The list of trees may have been cut, or the setting changed, since the fit.
        **({"nEstimators": len(learners)} if len(learners) == estimator.n_estimators else {}),
        **seed_of(estimator),
        "bootstrap": bool(estimator.bootstrap),
        "maxSamples": int(estimator._n_samples_bootstrap) if is_limited else None,
    }
    model = {
        "algorithm": "forest-classifier" if is_classifier(estimator) else "forest-regressor",
        **shared_settings(estimator, learners, parameters),
        **forest_class_weights(estimator, rows),
        "rounds": rounds,
    }
    # Older releases draw rows of zero weight too, and count them when they balance a bag.
    is_weightless = np.ravel(1 if rows.weights is None else rows.weights) == 0
    if "balancesBags" in model and is_weightless.any() and not hasattr(estimator, "_sample_weight"):
        return with_unsupported(model, ["balanced_subsample with rows of zero weight"])
    return model


def forest_class_weights(estimator: Estimator, rows: Rows) -> Json:
    given = getattr(estimator, "class_weight", None)
    if given == "balanced_subsample" and estimator.bootstrap:
        return {"balancesBags": True}
    # A release that keeps the product of all weights balances the classes' weights, not their rows.
    combined = getattr(estimator, "_sample_weight", None)
    if not isinstance(given, str) or combined is None or rows.weights is None or rows.y is None:
        return class_weights(estimator)
    weights, y = np.ravel(rows.weights), np.ravel(rows.y)
    totals = [float(weights[y == label].sum()) for label in rows.labels(estimator.classes_)]
    return {"classWeights": [total and sum(totals) / len(totals) / total for total in totals]}
