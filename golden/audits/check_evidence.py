"""Real early stops get a full verdict, and real sampled fits are judged without their seed.

`--random COUNT` fits that many sampled models of each library with random settings instead.
"""

from __future__ import annotations

import copy
import sys
import warnings
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
import xgboost

from golden.audits.harness import Json, ask
from golden.audits.imported import SERVER, Table, Tally, exported

METRICS = {
    "xgboost": {
        "amount": "rmse rmsle mae mape poisson-nloglik gamma-nloglik gamma-deviance"
        " tweedie-nloglik@1.3",
        "two": "logloss error auc aucpr",
        "three": "mlogloss merror",
    },
    "lightgbm": {
        "amount": "l2 rmse l1 mape huber quantile poisson gamma gamma_deviance tweedie",
        "two": "binary_logloss binary_error auc average_precision auc,binary_error",
        "three": "multi_logloss multi_error",
    },
}
BAGS = {"subsample_freq": 1}
SAMPLERS: list[tuple[str, str, Json]] = [
    ("xgboost", "amount", {"subsample": 0.8, "colsample_bytree": 0.8}),
    ("xgboost", "two", {"subsample": 0.5, "max_depth": 12}),
    ("lightgbm", "three", BAGS | {"subsample": 0.8, "colsample_bytree": 0.8}),
    ("lightgbm", "amount", {"subsample": 0.7, "subsample_freq": 5}),
    ("lightgbm", "two", {"data_sample_strategy": "goss"}),
]
tally = Tally("Evidence")


def drawn(kind: str, count: int, seed: int) -> Table:
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(count, 5)).round(3)).add_prefix("x")
    signal = (x.x0 + x.x1 * x.x2 + random.normal(size=count)).to_numpy()
    edges = {"two": [0], "three": [-1, 1]}
    y = np.digitize(signal, edges[kind]) if kind in edges else np.exp(signal / 3)
    return Table(x, pd.Series(y, name="label"))


def estimator(library: str, table: Table, **settings: Any) -> Any:
    if library == "xgboost":
        kind: Any = xgboost.XGBRegressor if table.is_regression else xgboost.XGBClassifier
        return kind(n_jobs=1, **settings)
    kind = lightgbm.LGBMRegressor if table.is_regression else lightgbm.LGBMClassifier
    return kind(n_jobs=1, verbose=-1, **({"learning_rate": 0.2} | settings))


def judged(library: str, model: Any, table: Table, **more: Any) -> Json:
    file = {"library": library, "text": exported(model, table)}
    return ask({"file": file, "training": table.training(), **more}, SERVER)


def check_stop(library: str, kind: str, metric: str, min_delta: float) -> None:
    table, held = drawn(kind, 200, 0), drawn(kind, 100, 1)
    held.weights = np.linspace(0.5, 2, 100)
    sets, weights = [(table.x, table.y), (held.x, held.y)], [None, held.weights]
    if library == "xgboost":
        rule: Any = xgboost.callback.EarlyStopping(rounds=3, min_delta=min_delta)
        model = estimator(library, table, max_depth=2, eval_metric=metric, callbacks=[rule])
        model.fit(table.x, table.y, eval_set=sets, sample_weight_eval_set=weights, verbose=False)
    else:
        rule = lightgbm.early_stopping(3, min_delta=min_delta, verbose=False)
        model = estimator(library, table, num_leaves=4, metric=metric)
        model.fit(table.x, table.y, eval_set=sets, eval_sample_weight=weights, callbacks=[rule])
    report = judged(library, model, table, validation=[table.training(), held.training()])
    tally.honest(f"{library}, {metric}", report)
    is_declared = bool(report.get("declared"))
    tally.require(is_declared == (library == "lightgbm"), f"{library}, {metric}: declared?")


def with_other_seeds(model: Json) -> Json:
    result = copy.deepcopy(model)
    parameters = result["parameters"]
    for holder in (parameters, parameters["growth"].get("draws", {})):
        for name in {"randomState", "rowSeed", "featureSeed"} & set(holder):
            holder[name] += 12345
    return result


def reversed_leaves(model: Json) -> Json:
    result = copy.deepcopy(model)
    for tree in (tree for entry in result["rounds"] for tree in entry["trees"]):
        for leaf in (node for node in tree["nodes"] if "value" in node):
            leaf["value"] *= -1
    return result


def check_sampled(library: str, table: Table, settings: Json) -> tuple[Json, Json]:
    fitted = estimator(library, table, **({"n_estimators": 12} | settings)).fit(table.x, table.y)
    model = with_other_seeds(judged(library, fitted, table)["model"])
    return model, ask({"model": model, "training": table.training()}, SERVER)


def check_tamperings(library: str, kind: str, settings: Json) -> None:
    table = drawn(kind, 600, 0)
    model, report = check_sampled(library, table, settings)
    tally.honest(f"{library}, {settings}", report, is_complete=False)
    shuffled = Table(table.x, table.y.sample(frac=1, random_state=0).reset_index(drop=True))
    for name, forged, rows in [
        ("reversed leaves", reversed_leaves(model), table),
        ("shuffled labels", model, shuffled),
        ("other rows", model, drawn(kind, 600, 2)),
    ]:
        tally.others["tampered models"] += 1
        findings = ask({"model": forged, "training": rows.training()}, SERVER)["findings"]
        is_found = any(finding["equation"] == "evidence/unknown-draws" for finding in findings)
        tally.require(is_found, f"{library}, {settings}, {name}: not found")


def check_random(library: str, seed: int) -> None:
    random = np.random.default_rng(seed)

    def one_of(*choices: Any) -> Any:
        return choices[random.integers(len(choices))]

    kind = one_of("amount", "amount", "two", "three")
    table = drawn(kind, one_of(150, 500), seed)
    table.x["x3"] = table.x.x3.mask(table.x.x4 > 1)
    settings = {
        "n_estimators": 6,
        "subsample": one_of(0.2, 0.6, 0.9, 1, 1),
        "colsample_bytree": one_of(0.5, 0.8),
        "max_depth": one_of(2, 5, 12),
        "reg_alpha": one_of(0, 0.5),
        "reg_lambda": one_of(0, 1, 5),
        "max_delta_step": one_of(0, 0, 0.4),
    }
    if random.random() < 0.3:
        table.x["x4"] = pd.Categorical((3 * table.x.x0).round().astype(int).astype(str))
    if random.random() < 0.3:
        settings["monotone_constraints"] = (1, 0, -1, 0, 0)
    if library == "xgboost":
        settings |= {"enable_categorical": True, "colsample_bynode": one_of(1, 0.7)}
        settings |= {"sampling_method": one_of("uniform", "uniform", "gradient_based")}
        losses = ("reg:squarederror", "count:poisson", "reg:gamma", "reg:tweedie")
    else:
        settings |= {"min_child_samples": one_of(2, 20), "min_data_per_group": 5}
        settings |= {"feature_fraction_bynode": one_of(1, 0.7)}
        settings |= {"monotone_constraints_method": one_of("basic", "basic", "intermediate")}
        goss = {"data_sample_strategy": "goss", "learning_rate": 0.5}
        settings |= one_of(BAGS, BAGS, {"subsample_freq": 3}, goss)
        losses = ("l2", "poisson", "tweedie", one_of("l1", "huber", "quantile"))
    if kind == "amount":
        settings["objective"] = one_of(*losses)
    try:
        report = check_sampled(library, table, settings)[1]
    except lightgbm.basic.LightGBMError:
        tally.others["fits that the library refused"] += 1
        return
    tally.verdicts[report["verdict"]] += 1
    tally.require(not report["findings"], f"{library} {seed}: {settings}: {report['findings'][:1]}")


def main() -> int:
    warnings.simplefilter("ignore")
    if sys.argv[1:2] == ["--random"]:
        for seed in range(int(sys.argv[2])):
            for library in METRICS:
                check_random(library, seed)
        return tally.summary()
    for library, kinds in METRICS.items():
        for kind, metrics in kinds.items():
            for number, metric in enumerate(metrics.split()):
                check_stop(library, kind, metric, 0.002 * (number % 2))
    for sampler in SAMPLERS:
        check_tamperings(*sampler)
    return tally.summary()


if __name__ == "__main__":
    sys.exit(main())
