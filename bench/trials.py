"""Runs the trials of bench/trial.ts through their peers, and prints their costs as JSON.

`audit` is the Python package's audit of the peer's model. An algorithm with no peer costs nothing.
"""

import json
import os
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import lightgbm
import pandas as pd
import xgboost
from sklearn import ensemble, tree
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import OneHotEncoder

import boostref


class LeafRegression:
    """Boosted trees, and then logistic regression on their leaves."""

    def __init__(self, **parameters: Any) -> None:
        self.trees = ensemble.GradientBoostingClassifier(**parameters)
        self.leaves = OneHotEncoder()
        self.linear = LogisticRegression(max_iter=10_000)

    def fit(self, x: Any, y: Any) -> None:
        self.linear.fit(self.leaves.fit_transform(self.trees.fit(x, y).apply(x)[:, :, 0]), y)

    def predict(self, x: Any) -> Any:
        return self.linear.predict(self.leaves.transform(self.trees.apply(x)[:, :, 0]))


class Neighbours(ensemble.AdaBoostClassifier):  # type: ignore[misc]
    """SAMME's fit, and for a prediction only the search for neighbours."""

    def predict(self, x: Any) -> Any:
        return NearestNeighbors().fit(x).kneighbors(x)


def exact(kind: Any) -> Callable[..., Any]:
    return lambda **parameters: kind(tree_method="exact", n_jobs=1, **parameters)


def ranker(**parameters: Any) -> Any:
    return lightgbm.LGBMRanker(
        n_jobs=1, max_depth=3, lambdarank_truncation_level=10, verbose=-1, **parameters
    )


PEERS: dict[str, Callable[..., Any]] = {
    "tree-classifier": tree.DecisionTreeClassifier,
    "tree-regressor": tree.DecisionTreeRegressor,
    "adaboost": ensemble.AdaBoostClassifier,
    "samme": ensemble.AdaBoostClassifier,
    "adaboost-r2": ensemble.AdaBoostRegressor,
    "region-boost": Neighbours,
    "gbdt-classifier": ensemble.GradientBoostingClassifier,
    "gbdt-regressor": ensemble.GradientBoostingRegressor,
    "gbdt-lr": LeafRegression,
    # boostref always scores the out-of-bag rows.
    "forest-classifier": partial(ensemble.RandomForestClassifier, oob_score=True),
    "forest-regressor": partial(ensemble.RandomForestRegressor, oob_score=True),
    "second-order-classifier": exact(xgboost.XGBClassifier),
    "second-order-regressor": exact(xgboost.XGBRegressor),
    "lambdamart": ranker,
}
TAKE_MISSING = ("tree", "forest", "second-order", "lambdamart")


def cost(work: Callable[[], Any]) -> float:
    def spent() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    before = spent()
    work()
    return spent() - before


def costs_of(trial: dict[str, Any]) -> dict[str, float]:
    algorithm = trial["algorithm"]
    if algorithm not in PEERS:
        return {}
    table = pd.read_csv(trial["path"])
    y = table.pop("y").to_numpy()
    queries = table.pop("query").to_numpy() if "query" in table else None
    features = pd.get_dummies(table, dtype=float)
    x = (features if algorithm.startswith(TAKE_MISSING) else features.fillna(0)).to_numpy()
    sizes = {} if queries is None else {"group": pd.Series(queries).value_counts(sort=False)}
    given = trial["parameters"].items()
    model = PEERS[algorithm](**{re.sub("([A-Z])", r"_\1", k).lower(): v for k, v in given})
    costs = {"fit": cost(lambda: model.fit(x, y, **sizes))}
    if "predict" in trial["commands"]:
        costs["predict"] = cost(lambda: model.predict(x))
    if "audit" in trial["commands"]:
        costs["audit"] = cost(lambda: boostref.audit(model, x, y, group=queries, progress=False))
    return costs


if __name__ == "__main__":
    print(json.dumps([costs_of(trial) for trial in json.load(sys.stdin)]))
