"""Trains XGBoost or LightGBM on one thread, audits the model, and prints the seconds as JSON."""

import json
import resource
import sys
import time
from typing import Any

import pandas as pd
from lightgbm import LGBMRegressor
from xgboost import XGBRegressor

import boostref


def main(path: str, library: str, rounds: int, share: float) -> None:
    table = pd.read_csv(path)
    x, y = table.drop(columns="y").to_numpy(), table["y"].to_numpy()
    shares = {"subsample": share, "colsample_bytree": share}
    settings: dict[str, Any] = {"n_estimators": rounds, "n_jobs": 1} | shares
    model = (
        XGBRegressor(**settings)
        if library == "XGBoost"
        else LGBMRegressor(subsample_freq=1, verbose=-1, **settings)
    )
    started = time.perf_counter()
    model.fit(x, y)
    trained = time.perf_counter()
    verdict = boostref.audit(model, x, y, progress=False).verdict
    seconds = time.perf_counter() - trained
    gigabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9
    figures = {"training": trained - started, "audit": seconds, "gigabytes": gigabytes}
    print(json.dumps(figures | {"verdict": verdict}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), float(sys.argv[4]))
