"""Models inside pipelines, searches and files."""

from __future__ import annotations

import pickle
from pathlib import Path
from typing import Any

import joblib
import lightgbm
import numpy as np
import pytest
import xgboost
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder

import boostref

from .cases import CODES, LIBRARIES, TOWNS, WEIGHTS, X, Y, assert_full, classifier, regressor

WITH_TEXT = X.assign(town=TOWNS)


def encoded(encoder: Any, model: Any) -> Any:
    return make_pipeline(
        make_column_transformer((encoder, ["town"]), remainder="passthrough"), model
    )


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_search_over_a_pipeline(library: str) -> None:
    pipeline = encoded(OneHotEncoder(), classifier(library))
    search = GridSearchCV(pipeline, {f"{pipeline.steps[-1][0]}__max_depth": [1, 2]}, cv=2)
    assert_full(boostref.audit(search.fit(WITH_TEXT, CODES), WITH_TEXT, CODES))


def test_a_release_that_is_too_old(monkeypatch: Any) -> None:
    model = regressor("scikit-learn").fit(X, Y)
    monkeypatch.setattr("sklearn.__version__", "1.3.2")
    with pytest.raises(boostref.BoostrefError, match=r"sklearn 1\.4 or newer, not 1\.3\.2"):
        boostref.audit(model, X, Y)


def test_a_search_that_kept_no_model() -> None:
    search = GridSearchCV(regressor("scikit-learn"), {"max_depth": [1]}, cv=2, refit=False)
    with pytest.raises(boostref.BoostrefError, match="refit=True"):
        boostref.audit(search.fit(X, Y), X, Y)


def test_validation_rows_go_through_the_pipeline_and_stay_as_they_were() -> None:
    x, held_out = 100 * X[:110].to_numpy(), 100 * X[110:].to_numpy()
    scaled = StandardScaler().fit(x).transform(held_out)
    model = regressor("xgboost", n_estimators=30, early_stopping_rounds=2)
    pipeline = Pipeline(
        [("scale", StandardScaler(copy=False)), ("no", "passthrough"), ("m", model)]
    )
    pipeline.fit(x.copy(), Y[:110], m__eval_set=[(scaled, Y[110:])], m__verbose=False)
    assert model.best_iteration < 27
    assert_full(boostref.audit(pipeline, x, Y[:110], eval_set=[(held_out, Y[110:])]))
    assert np.array_equal(np.r_[x, held_out], 100 * X)


def test_a_target_encoder_gave_other_rows_than_its_transform() -> None:
    folds = KFold(shuffle=True, random_state=0)
    seeded = encoded(TargetEncoder(cv=folds), regressor("scikit-learn")).fit(WITH_TEXT, Y)
    assert_full(boostref.audit(seeded, WITH_TEXT, Y))
    assert boostref.audit(seeded, WITH_TEXT, -Y).verdict == "fail"


def test_rows_that_cannot_be_made_again_accuse_no_one() -> None:
    unseeded = encoded(TargetEncoder(), regressor("scikit-learn")).fit(WITH_TEXT, Y)
    state = pickle.dumps(np.random.get_state())
    report = boostref.audit(unseeded, WITH_TEXT, Y)
    assert report.verdict == "incomplete"
    assert "'columntransformer' draws at random" in report.text
    assert pickle.dumps(np.random.get_state()) == state


class EverySecondRow(BaseEstimator):  # type: ignore[misc]
    def fit_resample(self, x: Any, y: Any) -> tuple[Any, Any]:
        return x[::2], y[::2]


def test_a_sampler() -> None:
    model = regressor("scikit-learn").fit(X[::2], Y[::2])
    assert_full(boostref.audit(Pipeline([("half", EverySecondRow()), ("model", model)]), X, Y))


def test_transformed_targets() -> None:
    model = TransformedTargetRegressor(regressor("lightgbm"), func=np.log, inverse_func=np.exp)
    assert_full(boostref.audit(model.fit(X, Y + 9), X, Y + 9))


@pytest.mark.parametrize("library", LIBRARIES)
def test_pickles(library: str, tmp_path: Path) -> None:
    model = regressor(library).fit(X, Y)
    joblib.dump(model, tmp_path / "model.joblib", compress=3)
    assert_full(boostref.audit(tmp_path / "model.joblib", X, Y))


def test_a_file_of_lightgbm_with_declared_class_weights(tmp_path: Path) -> None:
    model = classifier("lightgbm", class_weight={1: 3}).fit(X, CODES)
    model.booster_.save_model(tmp_path / "model.txt")
    params = {"class_weight": {1: 3}, "num_leaves": 2}
    with pytest.warns(UserWarning, match="not used: ..num_leaves"):
        report = boostref.audit(str(tmp_path / "model.txt"), X, CODES, params=params)
    assert_full(report)
    assert report.details["declared"][0]["what"] == 'the parameters class_weight={"1":3}'


@pytest.mark.parametrize("name", ["model.json", "model.ubj"])
def test_a_file_of_xgboost_with_declared_parameters(name: str, tmp_path: Path) -> None:
    regressor("xgboost").fit(X, Y).save_model(tmp_path / name)
    report = boostref.audit(tmp_path / name, X, Y, params={"max_depth": np.int64(3)})
    assert_full(report)
    assert "max_depth=3" in report.details["declared"][0]["what"]


def test_fewer_rounds_than_were_declared_stay_unexplained() -> None:
    booster = regressor("xgboost").fit(X, Y).get_booster()
    report = boostref.audit(booster[:2], X, Y, params={"max_depth": 3, "n_estimators": 3})
    assert report.verdict == "incomplete"
    assert "the end of the fit" in report.text


def test_a_stop_that_maximised_a_loss_accuses_no_one() -> None:
    rule = xgboost.callback.EarlyStopping(rounds=2, maximize=True)
    held_out = [(X[110:], Y[110:])]
    model = regressor("xgboost", n_estimators=9, callbacks=[rule])
    model.fit(X[:110], Y[:110], eval_set=held_out, verbose=False)
    report = boostref.audit(model, X[:110], Y[:110], eval_set=held_out)
    assert report.verdict == "incomplete"
    assert "maximize" in report.text


def test_soft_labels_are_no_classes() -> None:
    soft = 0.05 + 0.9 * CODES
    model = regressor("xgboost", objective="binary:logistic").fit(X, soft)
    with pytest.raises(boostref.BoostrefError, match="soft labels"):
        boostref.audit(model, X, soft)


def test_a_share_that_is_a_float32_accuses_no_one() -> None:
    model = regressor("scikit-learn", subsample=np.float32(0.7)).fit(X, Y)
    assert boostref.audit(model, X, Y).verdict == "incomplete"


def test_the_models_of_a_cross_validation() -> None:
    rows = lightgbm.Dataset(X, Y)
    folds = lightgbm.cv({"verbose": -1}, rows, 2, stratified=False, return_cvbooster=True)
    with pytest.raises(boostref.BoostrefError, match="one of its `boosters`"):
        boostref.audit(folds["cvbooster"], X, Y)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.json", pickle.dumps([]), "is a pickle"),
        ("model.pkl", pickle.dumps([1, 2])[:-3], "cannot load"),
        ("train.csv", b"a,b\n1,2\n", "is no pickle"),
        ("model.json", b'{"learner": {', "cannot load"),
        ("model.json", b'{"format": "boostref-model"}', "boostref's own model"),
    ],
)
def test_a_file_that_is_no_model(name: str, content: bytes, cause: str, tmp_path: Path) -> None:
    (tmp_path / name).write_bytes(content)
    with pytest.raises(boostref.BoostrefError, match=cause):
        boostref.audit(tmp_path / name, X, Y)


def test_settings_that_were_changed_after_the_fit_accuse_no_one() -> None:
    model = regressor("xgboost").fit(X, Y).set_params(learning_rate=0.01)
    assert boostref.audit(model, X, Y).verdict == "incomplete"
    assert boostref.audit(model, X, -Y).verdict == "fail"


def test_lightgbm_takes_the_labels_1_and_2_for_one_class() -> None:
    labels = 1 + (np.median(Y) < Y)

    def trained(y: Any) -> Any:
        return lightgbm.train({"objective": "binary", "verbose": -1}, lightgbm.Dataset(X, y), 2)

    assert boostref.audit(trained(labels - 1), X, labels).verdict == "pass"
    with pytest.raises(boostref.BoostrefError, match="saw only one class"):
        boostref.audit(trained(labels), X, labels)


def test_a_lightgbm_classifier_with_a_regression_objective() -> None:
    model = classifier("lightgbm", objective="regression").fit(X, Y > 0)
    with pytest.raises(boostref.BoostrefError, match="classifier with the objective regression"):
        boostref.audit(model, X, Y > 0)


@pytest.mark.parametrize(
    ("categories", "cause"), [([1.0, np.inf], "an infinite category"), ([(1, 2), (3, 4)], "tuples")]
)
def test_categories_that_a_file_cannot_hold(categories: list[Any], cause: str) -> None:
    x = X.assign(odd=[categories[row % 2] for row in range(len(X))]).astype({"odd": "category"})
    with pytest.raises(boostref.BoostrefError, match=f"'odd' has {cause}"):
        boostref.audit(regressor("lightgbm").fit(x, Y), x, Y)


@pytest.mark.parametrize(
    "model", [HistGradientBoostingRegressor(max_iter=8), regressor("lightgbm")]
)
def test_a_step_whose_fit_rounds_otherwise_than_its_transform(model: Any) -> None:
    x = X.round()
    pipeline = make_pipeline(StandardScaler(), PCA(2, svd_solver="full"), model)
    assert_full(boostref.audit(pipeline.fit(x, Y), x, Y))


def test_a_step_that_is_fitted_again_finds_its_columns_by_name() -> None:
    folds = KFold(shuffle=True, random_state=0)
    pipeline = encoded(TargetEncoder(cv=folds), regressor("xgboost")).fit(WITH_TEXT, Y)
    assert_full(boostref.audit(pipeline, WITH_TEXT.assign(note=1).iloc[:, ::-1], Y))


def test_a_pipeline_of_steps_that_were_fitted_apart() -> None:
    pipeline = encoded(TargetEncoder(), regressor("xgboost"))
    pipeline[-1].fit(pipeline[0].fit(WITH_TEXT, Y).transform(WITH_TEXT), Y)
    assert_full(boostref.audit(pipeline, WITH_TEXT, Y))


def test_xgboost_that_went_on_with_other_bins() -> None:
    first = regressor("xgboost", max_bin=8).fit(X[:100], Y[:100]).get_booster()
    model = regressor("xgboost", max_bin=8).fit(X, Y, xgb_model=first)
    for given in (model, model.get_booster()):
        report = boostref.audit(given, X, Y)
        assert report.verdict == "incomplete"
        assert "applied to the new rows' bins" in report.text
    assert boostref.audit(model, 2 * X, Y).verdict == "fail"


def test_a_renamed_column_among_others_that_have_moved() -> None:
    model, renamed = regressor("lightgbm").fit(X, Y), X.rename(columns={"net pay": "pay"})
    assert_full(boostref.audit(model, renamed, Y))
    with pytest.raises(boostref.BoostrefError, match="X has no column 'net_pay'"):
        boostref.audit(model, renamed.iloc[:, ::-1], Y)


def test_rows_that_a_step_cannot_read() -> None:
    pipeline = make_pipeline(FunctionTransformer(lambda x: x[["age"]]), regressor("scikit-learn"))
    with pytest.raises(boostref.BoostrefError, match="cannot read this Pipeline"):
        boostref.audit(pipeline.fit(X, Y), X.to_numpy(), Y)


def test_a_search_that_is_not_fitted() -> None:
    with pytest.raises(boostref.BoostrefError, match="GridSearchCV is not fitted yet"):
        boostref.audit(GridSearchCV(regressor("xgboost"), {}), X, Y)


def test_other_rows_are_not_taken_for_changed_settings() -> None:
    model = regressor("xgboost", subsample=0.8, n_estimators=10).fit(X[:80], Y[:80])
    assert boostref.audit(model, X[80:], Y[80:]).verdict == "fail"


@pytest.mark.parametrize(("kept", "cause"), [([0, 1], "nEstimators"), ([0, 1, 0], "seed")])
def test_a_forest_whose_list_of_trees_was_edited(kept: list[int], cause: str) -> None:
    model = RandomForestRegressor(3, random_state=0).fit(X, Y)
    model.estimators_ = [model.estimators_[t] for t in kept]
    report = boostref.audit(model, X, Y)
    assert report.verdict == "incomplete"
    assert cause in str(report)


@pytest.mark.parametrize("bootstrap", [True, False])
def test_a_forest_whose_trees_were_picked(bootstrap: bool) -> None:
    model = RandomForestRegressor(4, bootstrap=bootstrap, max_features=2, random_state=0).fit(X, Y)
    assert_full(boostref.audit(model, X, Y))
    model.estimators_, model.n_estimators = model.estimators_[::2], 2
    report = boostref.audit(model, X, Y)
    assert report.verdict == "incomplete"
    assert "trees were picked" in str(report)


def test_lightgbm_without_its_first_tree() -> None:
    text = regressor("lightgbm").fit(X, Y).booster_.model_to_string(start_iteration=1)
    report = boostref.audit(lightgbm.Booster(model_str=text), X, Y)
    assert report.verdict == "incomplete"
    assert "first trees cut off" in str(report)


def test_a_forest_names_other_rows_and_forgotten_weights() -> None:
    on_fewer = RandomForestRegressor(3, random_state=0).fit(X[:100], Y[:100])
    assert "trained on about 100 rows; the table has 160" in str(boostref.audit(on_fewer, X, Y))
    weighted = RandomForestRegressor(3, random_state=0).fit(X, Y, WEIGHTS)
    assert "the data or the weights are probably not" in str(boostref.audit(weighted, X, Y))


@pytest.mark.parametrize("loss", ["absolute_error", "quantile"])
def test_a_constraint_that_quantile_leaves_break_is_a_known_bug(loss: str) -> None:
    x = np.random.default_rng(0).normal(size=(500, 3))
    x, y = x[:, :2], x.sum(axis=1)
    model = HistGradientBoostingRegressor(loss, quantile=0.9, max_iter=20, monotonic_cst=[1, 0])
    [finding] = boostref.audit(model.fit(x, y), x, y).details["findings"]
    assert finding["equation"] == "evidence/monotone-constraints"
    assert "monotonic_cst" in finding["bug"]["summary"]
