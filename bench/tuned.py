"""Trains models that are far from the defaults, audits them, and prints the seconds as JSON."""

import json
import time
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier, LGBMRanker, LGBMRegressor
from scipy.sparse import csr_matrix
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestClassifier
from xgboost import XGBClassifier, XGBRegressor

import boostref

ROWS, QUERY_ROWS = 10_000, 50
QUIET: dict[str, Any] = {"n_jobs": 1, "verbose": -1}


def table(rows: int) -> tuple[pd.DataFrame, pd.DataFrame, Any]:
    """Numeric features, categorical ones, and a target that depends on both."""
    random = np.random.default_rng(1)
    numbers = pd.DataFrame(random.normal(size=(rows, 20))).add_prefix("x")
    y = numbers.x0 * numbers.x1 + np.sin(numbers.x2) + numbers.x3 + random.normal(size=rows)
    categories = pd.DataFrame()
    for count in (8, 50, 250):
        codes = random.integers(count, size=rows)
        categories[f"c{count}"] = pd.Categorical(codes)
        y += random.normal(size=count)[codes]
    return numbers, categories, y


def timed(work: str, model: Any, x: Any, y: Any, **more: Any) -> dict[str, Any]:
    started = time.perf_counter()
    model.fit(x, y, **more)
    trained = time.perf_counter()
    verdict = boostref.audit(model, x, y, progress=False, **more).verdict
    audit = time.perf_counter() - trained
    return {"work": work, "training": trained - started, "audit": audit, "verdict": verdict}


def stopped_early() -> list[dict[str, Any]]:
    """The usual recipe for a larger table: categories, samples, and a stop by the AUC."""
    numbers, categories, y = table(12 * ROWS)
    x, labels, count = numbers.join(categories), y > y.quantile(0.8), 10 * ROWS
    watched = [(x[count:], labels[count:])]
    shares = {"subsample": 0.8, "colsample_bytree": 0.8}
    both: dict[str, Any] = shares | {
        "n_estimators": 300,
        "learning_rate": 0.1,
        "early_stopping_rounds": 20,
    }
    models = {
        "LightGBM": LGBMClassifier(metric="auc", subsample_freq=1, **both, **QUIET),
        "XGBoost": XGBClassifier(eval_metric="auc", enable_categorical=True, n_jobs=1, **both),
    }
    with redirect_stdout(StringIO()):
        return [
            timed(f"{name}, stopped early", model, x[:count], labels[:count], eval_set=watched)
            for name, model in models.items()
        ]


def main() -> None:
    numbers, categories, y = table(ROWS)
    both = numbers.join(categories)
    one_hot = pd.get_dummies(both, dtype=float)
    halves, grades, classes = (pd.qcut(y, count, labels=False) for count in (2, 5, 20))
    random = np.random.default_rng(2)
    sparse = csr_matrix(random.random((ROWS, 1000)) < 0.005, dtype=float)
    signs = sparse @ random.normal(size=1000) > 0
    queries = [QUERY_ROWS] * (ROWS // QUERY_ROWS)
    goss = LGBMRegressor(data_sample_strategy="goss", **QUIET)
    monotone = LGBMRegressor(monotone_constraints=[0, 0, 1, 1] + [0] * 16, **QUIET)
    histogram = HistGradientBoostingRegressor(early_stopping=False)
    figures = [
        timed("LightGBM with categories", LGBMRegressor(**QUIET), both, y),
        timed("XGBoost with categories", XGBRegressor(n_jobs=1, enable_categorical=True), both, y),
        timed("A histogram booster with categories", histogram, both, y),
        timed("LightGBM with one-hot categories", LGBMRegressor(**QUIET), one_hot, y),
        timed("LightGBM with 1,000 sparse features", LGBMClassifier(**QUIET), sparse, signs),
        timed("LightGBM with monotone constraints", monotone, numbers, y),
        timed("LightGBM with GOSS", goss, numbers, y),
        timed("LightGBM with 20 classes", LGBMClassifier(**QUIET), numbers, classes),
        timed("LightGBM's LambdaRank", LGBMRanker(**QUIET), numbers, grades, group=queries),
        timed("A random forest", RandomForestClassifier(random_state=0), numbers, halves),
        *stopped_early(),
    ]
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
