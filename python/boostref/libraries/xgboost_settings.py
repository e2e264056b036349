"""The settings that an XGBoost model was trained with, and how far they can be believed."""

from __future__ import annotations

import json
import re
import warnings
from typing import Any

import numpy as np
import xgboost

from ..errors import BoostrefError
from ..training import Json

# An estimator's own parameters, and those that the model's file still holds.
NOT_SETTINGS = {
    *("n_estimators", "num_boost_round", "early_stopping_rounds", "callbacks", "missing"),
    *("importance_type", "enable_categorical", "feature_types", "feature_weights"),
    *("use_label_encoder", "objective", "base_score", "num_class", "verbosity"),
}
# A schedule that ends where it began shows only after the first round.
TRIAL_ROUNDS = 5
HARMLESS_CALLBACKS = {"EarlyStopping", "EvaluationMonitor", "TrainingCheckPoint"}


def config_of(booster: Any) -> Json:
    config: Json = json.loads(booster.save_config())
    config["learner"]["generic_param"].pop("rng_state", None)
    return config


def with_todays_objective(booster: Any) -> Any:
    """XGBoost trains under reg:linear, an old name, but cannot take the rounds of such a model."""
    if config_of(booster)["learner"]["learner_train_param"]["objective"] != "reg:linear":
        return booster
    return xgboost.Booster({"objective": "reg:squarederror"}, None, booster)


def with_declared(booster: Any, params: Json) -> Any:
    """A copy with the declared settings. XGBoost itself reads their names and aliases."""
    settings = {
        name: value
        for name, value in params.items()
        if name not in NOT_SETTINGS and value is not None and not callable(value)
    }
    # Of the Poisson loss's two uses of max_delta_step, the file keeps one.
    kept = config_of(booster)["learner"]["objective"].get("poisson_regression_param", {})
    with warnings.catch_warnings(record=True) as caught, xgboost.config_context(verbosity=1):
        warnings.simplefilter("always")
        try:
            copy = xgboost.Booster(kept | settings | {"validate_parameters": True}, None, booster)
            copy.save_config()
        except ValueError as error:
            raise BoostrefError(f"XGBoost refuses params: {str(error).splitlines()[0]}") from None
    for warning in caught:
        _, found, names = str(warning.message).partition("Parameters: ")
        if found:
            raise BoostrefError(f"XGBoost has no use for these params: {names.split('}')[0]}}}")
    return copy


def may_have_schedule(callbacks: Any) -> bool:
    return any(type(callback).__name__ not in HARMLESS_CALLBACKS for callback in callbacks or [])


def gives_rounds(booster: Any, config: Json, matrix: Any, first: int = 0) -> bool | None:
    """Whether the settings give a few rounds again, from `first`. None if that cannot be tried."""
    if not grows_trees(config):
        return None
    again = trained_again(booster, config, matrix, first)
    return again is not None and scores_alike(booster, again, matrix)


def has_changed_settings(booster: Any, config: Json, matrix: Any) -> bool:
    """Whether the settings give other rounds, though the first split shows these rows."""
    again = trained_again(booster, config, matrix, 0) if grows_trees(config) else None
    if again is None or scores_alike(booster, again, matrix):
        return False
    return sums_at_first_split(again) == sums_at_first_split(booster)


def grows_trees(config: Json) -> bool:
    settings = config["learner"]["gradient_booster"].get("gbtree_train_param", {})
    return bool(settings.get("process_type") == "default")


def trained_again(booster: Any, config: Json, matrix: Any, first: int) -> Any:
    """The model's rounds before `first`, and a few new ones. None if XGBoost refuses."""
    learner = config["learner"]
    count = min(first + TRIAL_ROUNDS, booster.num_boosted_rounds())
    shape = learner["learner_model_param"]
    # A fitted start is fitted again, since XGBoost 2 does not read it back to the last digit.
    names = ["num_class"] if shape.get("boost_from_average") == "1" else ["num_class", "base_score"]
    basics = {name: shape[name] for name in names}
    basics |= {"objective": learner["objective"]["name"], "seed": learner["generic_param"]["seed"]}
    try:
        again = xgboost.Booster(basics, [matrix], booster[:first] if first else None)
        # A new Booster's random generator is where the model's was before its first round.
        fresh = json.loads(again.save_config())["learner"]["generic_param"]
        generic = {"generic_param": fresh | learner["generic_param"]}
        again.load_config(json.dumps(config | {"learner": learner | generic}))
        for index in range(first, count):
            again.update(matrix, index)
    except xgboost.core.XGBoostError:
        # A custom objective may take targets that the named one refuses.
        return None
    return again


def scores_alike(booster: Any, again: Any, matrix: Any) -> bool:
    ours, theirs = (
        model.predict(matrix, output_margin=True, validate_features=False)
        for model in (again, booster[: again.num_boosted_rounds()])
    )
    return bool(np.array_equal(ours, theirs))


def sums_at_first_split(booster: Any) -> list[str]:
    """H in the first root and its children, which a dump indents by at most one tab."""
    dump = booster[:1].get_dump(with_stats=True)[0]
    return re.findall(r"^\t?\d+:.*cover=(\S+)$", dump, re.MULTILINE)


def is_continued(booster: Any, config: Json, matrix: Any, earlier: int, asked: int | None) -> bool:
    """Whether at least so many rounds were there before the last call to train."""
    later = booster.num_boosted_rounds() - earlier
    if earlier == 0 or later == 0:
        return False
    if asked is not None and asked <= later:
        return True
    # Rounds that follow from the earlier ones as they stand show that nobody edited those.
    firsts = range(earlier, earlier + min(later, TRIAL_ROUNDS))
    return any(gives_rounds(booster, config, matrix, first) for first in firsts)


def has_unfitted_start(learner: Json) -> bool:
    """Under a custom objective the start stays at ½, though XGBoost was asked to fit it."""
    shape = learner["learner_model_param"]
    starts = {float(text) for text in shape["base_score"].strip("[]").split(",")}
    return shape.get("boost_from_average") == "1" and starts == {0.5}
