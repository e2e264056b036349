"""No honest XGBoost fit raises an alarm, and each imported model predicts as XGBoost does."""

from __future__ import annotations

import itertools
import json
import sys
import warnings
from typing import Any

import numpy as np
import xgboost

from golden.audits.harness import Json, ask
from golden.audits.imported import (
    REAL,
    SERVER,
    SMALL,
    Table,
    Tally,
    exported,
    line,
    load,
    probes,
    same_partition,
    small,
    verdict,
)

COMPLETE: list[Json] = [
    {},
    {"tree_method": "exact"},
    {"tree_method": "exact", "gamma": 0.7, "reg_alpha": 0.3, "min_child_weight": 0.2},
    {"max_bin": 16, "reg_lambda": 0, "learning_rate": 1, "max_depth": 2},
    {"grow_policy": "lossguide", "max_leaves": 6, "max_depth": 0, "gamma": 0.01},
    {"max_leaves": 5, "max_delta_step": 0.7, "min_child_weight": 3, "reg_alpha": 0.5},
]
INCOMPLETE: list[Json] = [
    {"subsample": 0.7, "seed_per_iteration": True},
    {"colsample_bynode": 0.5, "seed_per_iteration": True},
    {"tree_method": "approx"},
    {"interaction_constraints": "[[0, 1]]"},
]
STUMP: Json = {"n_estimators": 1, "max_depth": 1, "min_child_weight": 0}
XOR = [[0, 0], [0, 1], [1, 0], [1, 1], [1, 1]]
EXAMPLES: dict[str, tuple[Table, Json]] = {
    "doubled-curvature": (line([0, 1, 2]), STUMP),
    "padded-start": (line([0, 1, 2], weights=[1, 100, 100]), STUMP),
    "newton-start": (line([0, 1]), STUMP | {"scale_pos_weight": 3}),
    "least-gain": (line([0, 1e-4]), STUMP),
    "empty-child": (
        line([0, 1e5, 1e9], [1, 1, 0], [0.1, 1e-6, 1e4]),
        STUMP | {"max_depth": 2, "base_score": 0},
    ),
    "late-pruning": (
        line([0.0, 10, 10, 0, 0], XOR),
        STUMP | {"max_depth": 2, "tree_method": "exact", "gamma": 10},
    ),
    "kept-weightless-rows": (
        line([0.0, 0, 1], [0, 1, 4], [1, 0, 1]),
        STUMP | {"tree_method": "exact"},
    ),
}
REFUSED: dict[str, Json] = {
    "dart": {"rate_drop": 0.5},
    "linear booster": {"booster": "gblinear"},
    "reg:absoluteerror": {"objective": "reg:absoluteerror"},
    "a forest": {"num_parallel_tree": 2},
}
tally = Tally("XGBoost")


def fitted(table: Table, parameters: Json, **arguments: Any) -> Any:
    kind = xgboost.XGBRegressor if table.is_regression else xgboost.XGBClassifier
    model = kind(**{"n_estimators": 12, "n_jobs": 1} | parameters)
    return model.fit(table.x, table.codes, sample_weight=table.weights, **arguments)


def check(name: str, model: Any, table: Table, is_complete: bool = True) -> Json:
    report = verdict("xgboost", exported(model, table), table)
    tally.honest(name, report, is_complete)
    if "model" in report:
        compare_predictions(name, model, table, report["model"])
    return report


def compare_predictions(name: str, model: Any, table: Table, imported: Json) -> None:
    learner = json.loads(model.get_booster().save_raw("json"))["learner"]
    thresholds = [
        (feature, threshold)
        for tree in learner["gradient_booster"]["model"]["trees"]
        for feature, threshold, left in zip(
            tree["split_indices"], tree["split_conditions"], tree["left_children"], strict=True
        )
        if left != -1
    ]
    x = probes(table, thresholds, np.float32)
    ours = ask({"model": imported, "unseen": x.to_csv(index=False)}, SERVER)
    raw = model.predict(x, output_margin=True).reshape(len(x), -1)
    # Only the logarithm in a binary start may round another way.
    slack = 1e-6 if raw.shape[1] == 1 and not table.is_regression else 0
    tally.require(np.abs(ours["rawScores"] - raw).max() <= slack, f"{name}: raw scores differ")
    tally.require(same_partition(ours["leaves"], model.apply(x)), f"{name}: leaves differ")
    if not table.is_regression:
        gap = np.abs(ours["probabilities"] - model.predict_proba(x)).max()
        labels = np.unique(table.y)[model.predict(x)].tolist()
        tally.require(gap < 1e-6 and ours["predictions"] == labels, f"{name}: classes differ")


def check_honest_fits() -> None:
    variants = ["plain", "missing", "weights", "counts"]
    for seed, (data, variant, parameters) in enumerate(itertools.product(REAL, variants, COMPLETE)):
        table = load(data, variant, seed)
        check(f"{data} {variant} {parameters}", fitted(table, parameters), table)
    for seed, data in enumerate(REAL):
        table = load(data, seed=seed)
        report = check(f"{data} default", fitted(table, {"n_estimators": None}), table)
        tally.tampered(data, report["model"], table)
        parameters = INCOMPLETE[seed] | {"random_state": seed}
        check(f"{data} {parameters}", fitted(table, parameters), table, False)
        categories = load(data, "categories", seed)
        check(f"{data} categories", fitted(categories, {}), categories)


def check_special_fits() -> None:
    cancer, weighted = load("breast_cancer"), load("breast_cancer", "weights")
    for table, method in itertools.product([cancer, weighted], ["hist", "exact"]):
        parameters = {"scale_pos_weight": 1 / 3, "tree_method": method}
        check(f"{parameters}", fitted(table, parameters), table)
    check("given start", fitted(cancer, {"base_score": 0.2}), cancer)
    check("softmax", fitted(wine := load("wine"), {"objective": "multi:softmax"}), wine)
    diabetes = load("diabetes")
    for factor, shift in [(1, 1e6), (1e-3, 0), (1e9, 0)]:
        table = Table(diabetes.x, factor * diabetes.y + shift)
        check(f"{factor} y + {shift}", fitted(table, {}), table)
    marked = Table(load("diabetes", "missing").x.fillna(-999), diabetes.y)
    check("missing=-999", fitted(marked, {"missing": -999}), marked)
    for whole in (cancer, diabetes):
        table = Table(whole.x[:300], whole.y[:300])
        held_out = [(whole.x[300:], whole.codes[300:])]
        parameters = {"n_estimators": 200, "early_stopping_rounds": 3}
        model = fitted(table, parameters, eval_set=held_out, verbose=False)
        check("early stopping", model, table, False)


def check_native_files() -> None:
    """Without the exporter: unnamed features and classes, and a configuration of its own."""
    for data, method in itertools.product(REAL[:3], ["exact", "hist"]):
        table = load(data, "missing")
        objective = {"diabetes": "reg:squarederror", "wine": "multi:softprob"}.get(data)
        parameters: Json = {"tree_method": method, "objective": objective or "binary:logistic"}
        matrix = xgboost.DMatrix(table.x.to_numpy(), table.codes)
        booster = xgboost.train(parameters | {"num_class": 3 * (data == "wine")}, matrix)
        text, config = booster.save_raw("json").decode(), booster.save_config()
        report = verdict("xgboost", text, table, config=config)
        tally.honest(f"{data} {method} --config", report, method == "exact")
        if method == "hist":
            tally.honest(f"{data} alone", verdict("xgboost", text, table), False)
            tally.honest(
                f"{data} DMatrix",
                verdict("xgboost", exported(booster, table, table.x.to_numpy(), matrix), table),
            )

    reloaded = xgboost.Booster(model_file=bytearray(text.encode()))
    reloaded.predict(matrix)
    tally.refusal("reloaded", verdict("xgboost", text, table, config=reloaded.save_config()))
    tally.refusal("UBJSON", verdict("xgboost", booster.save_raw().decode("latin-1"), table))
    other_bins = json.dumps([[0.5]] * table.x.shape[1])
    tally.refusal("bins lack", verdict("xgboost", text, table, config=config, bins=other_bins))


def check_examples_and_refusals() -> None:
    for departure, (table, parameters) in EXAMPLES.items():
        report = verdict("xgboost", exported(fitted(table, parameters), table), table)
        tally.example(departure, report, table)
    limits = {"n_estimators": 2, "max_depth": 2, "min_child_weight": 0.5, "reg_alpha": 0.1}
    for method, (data, variant) in zip(["exact", "hist"] * 3, SMALL, strict=False):
        table = small(data, variant)
        model = fitted(table, limits | {"tree_method": method, "enable_categorical": True})
        tally.keep(f"{data}, {variant}", verdict("xgboost", exported(model, table), table), table)
    vectors = {"vector leaves": {"multi_strategy": "multi_output_tree"}}
    for table, refused in [(load("diabetes"), REFUSED), (load("iris"), vectors)]:
        for words, parameters in refused.items():
            text = fitted(table, parameters).get_booster().save_raw("json").decode()
            tally.refusal(words, verdict("xgboost", text, table))


if __name__ == "__main__":
    warnings.filterwarnings("ignore", message=".*gblinear.*")
    check_honest_fits()
    check_special_fits()
    check_native_files()
    check_examples_and_refusals()
    sys.exit(tally.finish())
