"""A model and its bundle must give each category the same name, whatever its type."""

from __future__ import annotations

from typing import Any

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor

import boostref

from .cases import ROWS, assert_full, classifier, regressor

KIND = np.arange(ROWS) % 3
Y = np.array([0.0, 5.0, 1.0])[KIND]
CATEGORIES = {
    "truth values": KIND == 1,
    "truth values with gaps": np.array([True, False, None])[KIND],
    "digits": (5 * KIND).astype(str),
    "nanoseconds": pd.to_datetime(40 * KIND, unit="D").as_unit("ns"),
    "durations": pd.to_timedelta(KIND, "D"),
    "intervals": pd.cut(KIND, 3),
}
ALIKE = {
    "long ids": 202401010000000001 + KIND,
    "a number beside its text": np.array([1, "1", "a"], dtype=object)[KIND],
}


def table_of(values: Any) -> Any:
    return pd.DataFrame({"kind": pd.Categorical(values)})


def histogram_booster(**settings: Any) -> Any:
    return HistGradientBoostingRegressor(max_iter=2, **settings)


@pytest.mark.parametrize("name", CATEGORIES)
def test_a_histogram_booster_splits_categories_of_any_type(name: str) -> None:
    x = table_of(CATEGORIES[name])
    assert_full(boostref.audit(histogram_booster().fit(x, Y), x, Y))


def test_a_plain_column_of_durations_is_named_as_categorical() -> None:
    x = pd.DataFrame({"kind": CATEGORIES["durations"]})
    assert_full(boostref.audit(histogram_booster(categorical_features=[0]).fit(x, Y), x, Y))


def test_long_ids_as_labels_keep_their_digits() -> None:
    x, y = KIND[:, None], ALIKE["long ids"]
    assert_full(boostref.audit(classifier("lightgbm").fit(x, y), x, y))


@pytest.mark.parametrize("name", ["truth values", "digits"])
@pytest.mark.parametrize(
    "model",
    [RandomForestRegressor(2, random_state=0), histogram_booster(categorical_features=None)],
)
def test_other_estimators_read_categories_as_numbers(model: Any, name: str) -> None:
    x = table_of(CATEGORIES[name])
    assert_full(boostref.audit(model.fit(x, Y), x, Y))


@pytest.mark.parametrize("column", [KIND, KIND.astype(str), np.array(["a", None, "c"])[KIND]])
def test_an_array_of_objects(column: Any) -> None:
    x = np.array([np.arange(ROWS) / 2, column, KIND == 0], dtype=object).T
    assert_full(boostref.audit(histogram_booster(categorical_features=[1]).fit(x, Y), x, Y))


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (regressor("xgboost", enable_categorical=True), "long ids"),
        (regressor("lightgbm"), "long ids"),
        (regressor("lightgbm"), "a number beside its text"),
        (histogram_booster(), "long ids"),
    ],
)
def test_categories_that_read_alike_are_refused(model: Any, name: str) -> None:
    x = table_of(ALIKE[name])
    with pytest.raises(boostref.BoostrefError, match="the same as doubles or as text"):
        boostref.audit(model.fit(x, Y), x, Y)


@pytest.mark.parametrize("names", [[*"bcdefz"], [*"bcdefa"], [50, 40, 30, 20, 10, 5]])
def test_xgboost_stops_by_a_category_that_only_the_validation_rows_have(names: Any) -> None:
    random = np.random.default_rng(0)
    codes = random.integers(0, 5, 600)
    y = np.array([2, 1, -1, 0, -3])[codes] + random.logistic(size=600) > 1
    codes[500:540] = 5
    order = sorted(names) if isinstance(names[0], str) else names
    x = pd.DataFrame({"kind": pd.Categorical(np.array(names)[codes], order)})
    watched = [(x[500:], y[500:])]
    model = xgboost.XGBClassifier(
        enable_categorical=True, eval_metric="aucpr", early_stopping_rounds=3
    ).fit(x[:500], y[:500], eval_set=watched, verbose=False)
    assert_full(boostref.audit(model, x[:500], y[:500], eval_set=watched))


def test_lightgbm_may_give_no_bin_to_the_rarest_hundredth() -> None:
    codes = np.repeat(np.arange(26), [40] * 24 + [30, 10])
    x, y = pd.DataFrame({"kind": pd.Categorical(codes)}), np.sin(codes)
    assert_full(boostref.audit(lightgbm.LGBMRegressor(n_estimators=2, verbose=-1).fit(x, y), x, y))


def test_a_category_with_no_curvature_hides_no_better_split() -> None:
    random = np.random.default_rng(0)
    codes, other = random.integers(0, 12, 1200), random.normal(size=1200)
    y = (2 * np.sin(codes) + 0.3 * other + random.normal(size=1200) > 1).astype(int)
    # These two queries have no relevant row, and so no pairs.
    codes[:20], y[:20] = 12, 0
    x, sizes = pd.DataFrame({"kind": pd.Categorical(codes), "other": other}), [10] * 120
    settings = {"objective": "lambdarank", "num_leaves": 2, "cat_smooth": 9999, "verbose": -1}
    text = lightgbm.train(settings, lightgbm.Dataset(x, y, group=sizes), 1).model_to_string()
    changed = lightgbm.Booster(model_str=text.replace("[cat_smooth: 9999]", "[cat_smooth: 10]"))
    assert boostref.audit(changed, x, y, group=sizes).verdict == "fail"
