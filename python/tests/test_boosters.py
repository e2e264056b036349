"""Boosters that have forgotten a part of their training, or were trained in an older way."""

from __future__ import annotations

from typing import Any

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost

import boostref

from .cases import CODES, TOWNS, X, Y, assert_full, classifier, regressor


@pytest.mark.parametrize("marker", [-999, 9999, -1, 0])
def test_an_xgboost_booster_that_took_a_number_for_missing(marker: int) -> None:
    x = X.mask(X.abs() < 0.2, marker).assign(count=pd.array([1, None] * 80, dtype="Int64"))
    booster = regressor("xgboost", missing=marker).fit(x, Y).get_booster()
    with pytest.warns(UserWarning, match=f"{marker} is taken as missing"):
        report = boostref.audit(booster, x, Y)
    assert_full(report)
    assert f"missing={marker}" in str(report)
    assert boostref.audit(booster, x, Y[::-1]).verdict == "fail"


def test_a_schedule_is_not_put_down_to_a_missing_value() -> None:
    x = X.assign(flag=[0, 1] * 80)
    callbacks = [xgboost.callback.LearningRateScheduler([0.3] * 5 + [0.1, 0.3, 0.3])]
    booster = xgboost.train({"max_depth": 2}, xgboost.DMatrix(x, Y), 8, callbacks=callbacks)
    report = boostref.audit(booster, x, Y, params={"callbacks": callbacks})
    assert report.verdict == "incomplete"
    assert "missing=" not in str(report)


def test_xgboost_under_the_old_name_of_squared_error() -> None:
    with pytest.warns(UserWarning, match="deprecated"):
        model = regressor("xgboost", objective="reg:linear").fit(X, Y)
        booster = xgboost.train({"objective": "reg:linear"}, xgboost.DMatrix(X, Y), 3)
    assert_full(boostref.audit(model, X, Y))
    assert_full(boostref.audit(booster, X, Y))


def test_a_fold_of_lightgbm_has_the_bins_of_all_the_rows() -> None:
    x = X.assign(**{"home town": TOWNS.astype("category")})
    settings = {"verbose": -1, "max_bin": 16, "min_data_per_group": 5}
    fold = (np.arange(120), np.arange(120, 160))
    data = lightgbm.Dataset(x, Y, categorical_feature=["home town"])
    found: Any = lightgbm.cv(settings, data, 3, folds=[fold], return_cvbooster=True)
    booster = found["cvbooster"].boosters[0]
    assert_full(boostref.audit(booster, x[:120], Y[:120]))
    assert boostref.audit(booster, x[40:], Y[40:]).verdict == "fail"


def test_a_lightgbm_booster_without_its_class_weights() -> None:
    rare = CODES * (X.debt > 0)
    booster = classifier("lightgbm", class_weight="balanced").fit(X, rare).booster_
    assert "Balanced class weights would explain" in str(boostref.audit(booster, X, rare))


def test_labels_that_were_numbered_in_their_own_order() -> None:
    levels = pd.qcut(Y, 3, labels=["low", "mid", "high"])
    model = classifier("xgboost").fit(X, levels.cat.codes)
    assert 'in the order "low", "mid", "high"' in str(boostref.audit(model, X, levels))
