"""Runs a user's class on the tasks that `conform` sets."""

from __future__ import annotations

import contextlib
import inspect
import io
import json
import re
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .errors import BoostrefError
from .time_limit import Hang, time_limit
from .training import Json

# Under another name, one of these would keep its default, and a right program would fail.
OTHER_NAMES = {
    "learning_rate": "rate|^lr$|^eta$|shrink|^nu$|step",
    "max_depth": "depth",
    "reg_lambda": "^lam|lambda|l2",
    "min_samples_leaf": "min.*(leaf|size)$",
    "min_samples_split": "min.*(split|samples?)$",
    "min_child_weight": "min.*(child|hess)",
}

# After so many hangs in a row, waiting for more would tell nothing new.
MOST_HANGS = 5


class Estimator:
    def __init__(self, make: Callable[..., Any], has_classes: bool, timeout: float) -> None:
        if not callable(make):
            raise BoostrefError(f"pass the class {type(make).__name__} itself, not an object of it")
        if not isinstance(timeout, (int, float)) or not 0 < timeout <= 1e6:
            raise BoostrefError(f"timeout must be a positive number of seconds, not {timeout!r}")
        self.make, self.has_classes, self.timeout = make, has_classes, timeout
        self.hangs = 0
        self.takes_frames: bool | None = None
        self.name = str(getattr(make, "__name__", "your code")).replace("<lambda>", "your code")
        self.parameters = parameters_of(make)
        refuse_other_names(self.name, self.parameters)
        fit = getattr(make, "fit", None)
        has_weights = fit is not None and "sample_weight" in inspect.signature(fit).parameters
        self.takes = [*map(camel, self.parameters), *["weights"] * has_weights]

    def outcome(self, task: Json) -> Json:
        """Its predictions, or what it raised. Hundreds of fits would bury the report in prints."""
        if self.hangs >= MOST_HANGS:
            return {"raised": f"Hang: not asked, after {self.hangs} hangs in a row"}
        try:
            with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
                warnings.simplefilter("ignore")
                with time_limit(self.timeout):
                    outputs = self.outputs(task)
        except (Exception, SystemExit, Hang) as error:
            self.hangs = self.hangs + 1 if isinstance(error, Hang) else 0
            frames = traceback.extract_tb(error.__traceback__)
            place = traceback.format_list([each for each in frames if each.filename != __file__])
            return {"raised": f"{type(error).__name__}: {error}\n{''.join(place)}"}
        self.hangs = 0
        # JSON has no numbers but the finite ones, so the others travel as text.
        finite: Json = json.loads(json.dumps(outputs), parse_constant=str)
        return finite

    def outputs(self, task: Json) -> Json:
        """Code for pandas raises on arrays. Its first answer shows which of the two it takes."""
        if self.takes_frames is not None:
            return self.outputs_on(task, self.takes_frames)
        try:
            outputs, self.takes_frames = self.outputs_on(task, False), False
        except Exception as on_arrays:
            try:
                outputs, self.takes_frames = self.outputs_on(task, True), True
            except Exception:
                raise on_arrays from None
        return outputs

    def outputs_on(self, task: Json, as_frames: bool) -> Json:
        given = {snake(name): value for name, value in task["parameters"].items()}
        model = self.make(**{name: given[name] for name in self.parameters if name in given})
        x, points = (np.array(task[part], dtype=float) for part in ("features", "points"))
        y = np.array(task["targets"], dtype=int if self.has_classes else float)
        if as_frames:
            import pandas as pd

            x, points = (pd.DataFrame(rows).add_prefix("x") for rows in (x, points))
            y = pd.Series(y, name="y")
        weights = {"sample_weight": np.array(task["weights"], float)} if "weights" in task else {}
        model.fit(x, y, **weights)
        outputs = {"predictions": np.asarray(model.predict(points), float).ravel().tolist()}
        if self.has_classes and hasattr(model, "predict_proba"):
            outputs["probabilities"] = np.asarray(model.predict_proba(points), float).tolist()
        return outputs


def parameters_of(make: Callable[..., Any]) -> list[str]:
    """The named parameters of a function, or of a class and the bases that get its others."""
    names: list[str] = []
    for each in inspect.getmro(make) if inspect.isclass(make) else [make]:
        own = inspect.signature(each).parameters.values()
        names += [p.name for p in own if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
        if not any(p.kind is p.VAR_KEYWORD for p in own):
            break
    return list(dict.fromkeys(names))


def refuse_other_names(name: str, parameters: list[str]) -> None:
    others = [each for each in parameters if each not in {*OTHER_NAMES, "min_weight_fraction_leaf"}]
    for usual, pattern in OTHER_NAMES.items():
        for other in others if usual not in parameters else []:
            if re.search(pattern, other):
                raise BoostrefError(
                    f"{name} has no parameter {usual}, but has {other}. Pass a function that "
                    f"takes scikit-learn's names, such as lambda {usual}, ...: "
                    f"{name}({other}={usual}, ...)"
                )


def camel(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def snake(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()
