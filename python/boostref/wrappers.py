"""Finds the model inside a pipeline or a search, and the rows that reached it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .errors import BoostrefError
from .names import in_order_of
from .steps import Output, training_output, transformed
from .training import Rows


@dataclass(frozen=True)
class Fit:
    model: Any
    rows: Rows
    validation: list[Rows]
    #: Why `rows` may not be those that the model learned from.
    doubt: str | None = None
    #: Whether a pipeline is taken to be made of steps that were fitted apart.
    is_assembled: bool = False
    #: Whether `rows` rest on a step that was fitted again.
    is_refitted: bool = False


def unwrapped(fit: Fit) -> Fit:
    model = fit.model
    # LightGBM's CVBooster seems to have every attribute.
    if isinstance(getattr(model, "boosters", None), list):
        raise BoostrefError("a CVBooster has a model for each fold: audit one of its `boosters`")
    if hasattr(model, "best_estimator_"):
        return unwrapped(replace(fit, model=model.best_estimator_))
    if hasattr(model, "cv_results_"):
        raise BoostrefError("this search kept no model: fit it with refit=True")
    if hasattr(model, "refit") and hasattr(model, "cv"):
        raise BoostrefError(f"this {type(model).__name__} is not fitted yet")
    if hasattr(model, "steps"):
        *earlier, (_, last) = model.steps
        for name, step in earlier:
            fit = after_step(fit, name, step)
        return unwrapped(replace(fit, model=last))
    if hasattr(model, "regressor_") and hasattr(model, "transformer_"):
        rows, *validation = (with_targets(model, rows) for rows in (fit.rows, *fit.validation))
        return unwrapped(replace(fit, model=model.regressor_, rows=rows, validation=validation))
    return fit


def after_step(fit: Fit, name: str, step: Any) -> Fit:
    if step is None or isinstance(step, str):
        return fit
    x, y = in_order_of(step, fit.rows.x), fit.rows.y
    output = Output(transformed(step, x), y) if fit.is_assembled else training_output(step, x, y)
    doubt = f"the pipeline's step {name!r} draws at random, so give it a whole number as its seed"
    return replace(
        fit,
        rows=replace(fit.rows, x=output.x, y=output.y),
        validation=[
            replace(rows, x=transformed(step, in_order_of(step, rows.x))) for rows in fit.validation
        ],
        doubt=fit.doubt if output.is_certain else doubt,
        is_refitted=fit.is_refitted or output.is_refitted,
    )


def with_targets(model: Any, rows: Rows) -> Rows:
    """The rows as a TransformedTargetRegressor hands them on."""
    if rows.y is None:
        return rows
    column = np.array(rows.y).reshape(len(rows.y), -1)
    return replace(rows, y=np.asarray(model.transformer_.transform(column)))
