"""An XGBoost model beside its rows, and what training on them again shows of its past."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import xgboost

from ..doubles import places_of
from ..training import Json, Training
from .xgboost_bins import bin_edges, has_bins, max_bin_of, rounds_off_edges, routes_otherwise
from .xgboost_settings import (
    config_of,
    gives_rounds,
    has_changed_settings,
    has_unfitted_start,
    is_continued,
    may_have_schedule,
    with_declared,
    with_todays_objective,
)


class Setup:
    """The model's settings, and how XGBoost reads its rows."""

    def __init__(self, model: Any, training: Training) -> None:
        self.model, self.training = model, training
        declared = training.params
        is_estimator = hasattr(model, "get_booster")
        #: Whether the object itself holds the settings of its fit.
        self.is_shown = is_estimator and not declared
        self.asked: int | None = model.get_num_boosting_rounds() if self.is_shown else None
        self.booster = with_todays_objective(model.get_booster() if is_estimator else model)
        self.config = config_of(with_declared(self.booster, declared) if declared else self.booster)
        self.learner: Json = self.config["learner"]
        self.class_count = int(self.learner["learner_model_param"]["num_class"])
        self.labels = None
        if self.learner["objective"]["name"].startswith(("binary:", "multi:")):
            classes = getattr(model, "classes_", range(max(2, self.class_count)))
            self.labels = training.labels(classes)
        missing = declared.get("missing")
        if missing is None:
            missing = getattr(model if is_estimator else training.native, "missing", None)
        self.reading: Json = {
            "missing": math.nan if missing is None else float(missing),
            "nthread": int(self.learner["generic_param"]["nthread"]),
            "feature_types": self.booster.feature_types,
            "enable_categorical": True,
        }

    def setting(self, name: str) -> Any:
        """An estimator shows its callbacks and its objective. A Booster and a file show neither."""
        return self.training.params.get(name, getattr(self.model, name, None))

    def matrix(self, **changes: Any) -> Any:
        """The same rows, weights and threads give the same bins again."""
        rows = self.training
        if rows.native is not None:
            return rows.native
        arguments = self.reading | {"weight": rows.weights, "base_margin": rows.offsets} | changes
        arguments["label"] = rows.y if self.labels is None else places_of(rows.y, self.labels)
        if not has_bins(self.learner):
            return xgboost.DMatrix(rows.x, **arguments)
        return xgboost.QuantileDMatrix(rows.x, max_bin=max_bin_of(self.learner), **arguments)

    def unstated_missing(self) -> float | None:
        """A Booster forgets its `missing`. This finds the value that gives its rounds again."""
        rows = self.training
        if self.is_shown or rows.native is not None or rows.params.get("missing") is not None:
            return None
        # A schedule may give the first rounds again under any value that changes nothing.
        if may_have_schedule(self.setting("callbacks")):
            return None
        for marker in usual_markers(rows.x):
            if gives_rounds(self.booster, self.config, self.matrix(missing=marker)):
                return marker
        return None


def usual_markers(x: Any) -> list[float]:
    """The values that users put for a missing one, if this table has them more than once."""
    if hasattr(x, "iloc"):
        x = x.select_dtypes("number").to_numpy(float, na_value=np.nan)
    values = x.data if hasattr(x, "tocsr") else x[np.isfinite(x)]
    markers = dict.fromkeys([values.min(initial=0), values.max(initial=0), -1, 0])
    return [float(marker) for marker in markers if np.count_nonzero(values == marker) > 1]


class History:
    """Whether the settings and bins of a fit held in all its rounds."""

    def __init__(self, setup: Setup, matrix: Any) -> None:
        booster, config = setup.booster, setup.config
        # An estimator holds the settings of its fit, unless set_params has changed them since.
        self.is_repeatable = not may_have_schedule(setup.setting("callbacks")) and (
            not has_changed_settings(booster, config, matrix)
            if setup.is_shown
            else gives_rounds(booster, config, matrix)
        )
        bins = bin_edges(setup.learner, matrix) if has_bins(setup.learner) else None
        # A model that has other thresholds was trained on other bins, at least in its first rounds.
        earlier = rounds_off_edges(booster, bins) if bins else 0
        self.bins = None if earlier else bins

        is_rerouted = is_continued(booster, config, matrix, earlier, setup.asked) and (
            routes_otherwise(
                booster[:earlier], matrix, xgboost.DMatrix(setup.training.x, **setup.reading)
            )
        )
        is_custom = callable(setup.setting("objective"))
        is_unexplained = not setup.is_shown and self.is_repeatable is False and not is_custom
        self.unsupported = {
            "earlier trees, which XGBoost applied to the new rows' bins": is_rerouted,
            "a custom objective": is_custom,
            "a custom objective, to judge by its start": (
                is_unexplained and has_unfitted_start(setup.learner)
            ),
        }
