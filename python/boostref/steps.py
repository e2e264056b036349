"""What one step of a pipeline handed on while it was fitted.

That is nearly always what its `transform` gives. But a target encoder encodes each training row by
the other rows, and a sampler adds and drops rows. A copy of such a step is fitted again.
"""

from __future__ import annotations

import copy
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

# Their fit_transform only calls fit and transform, or hands the work to the steps inside them.
PLAIN = ("TransformerMixin", "Pipeline", "ColumnTransformer", "FeatureUnion")


@dataclass(frozen=True)
class Output:
    x: Any
    y: Any
    #: Whether a copy of the step was fitted for these rows.
    is_refitted: bool = False
    #: Whether such a copy gives the rows of the fit.
    is_certain: bool = True


def training_output(step: Any, x: Any, y: Any) -> Output:
    parts = [step, *step.get_params().values()] if hasattr(step, "get_params") else []
    is_sampler = hasattr(step, "fit_resample")
    if not is_sampler and not any(map(has_own_fit_transform, parts)):
        return Output(transformed(step, x), y)
    again, output, targets = fitted_again(step, x, y)
    if is_sampler or not are_alike(output, transformed(again, x)):
        # A generator has moved on since the fit, though all its copies agree.
        has_generator = any(isinstance(part, np.random.RandomState) for part in parts)
        is_repeatable = are_alike(output, fitted_again(step, x, y)[1])
        return Output(output, targets, True, is_repeatable and not has_generator)
    # PCA's fit_transform rounds otherwise than its transform, which can move a row past a bin edge.
    own = transformed(step, x)
    return Output(output, y, True) if are_alike(output, own) else Output(own, y)


def transformed(step: Any, x: Any) -> Any:
    """A sampler changes only the training rows. Any other step may write into what it is given."""
    return x if hasattr(step, "fit_resample") else step.transform(copy.deepcopy(x))


def has_own_fit_transform(part: Any) -> bool:
    kinds = type(part).__mro__
    return any("fit_transform" in vars(kind) and kind.__name__ not in PLAIN for kind in kinds)


def fitted_again(step: Any, x: Any, y: Any) -> tuple[Any, Any, Any]:
    """A copy of the step, and the features and targets that it hands on."""
    again, x = import_module("sklearn.base").clone(step), copy.deepcopy(x)
    if hasattr(step, "fit_resample"):
        output, targets = again.fit_resample(x, y)
        return again, output, targets
    return again, again.fit_transform(x, y), y


def are_alike(first: Any, second: Any) -> bool:
    """Equal but for rounding."""
    if first.shape != second.shape:
        return False
    if hasattr(first, "tocsr"):
        return bool(abs(first - second).max() <= 1e-9 * abs(first).max())
    return all(map(are_columns_alike, np.asarray(first).T, np.asarray(second).T))


def are_columns_alike(first: Any, second: Any) -> bool:
    try:
        return bool(np.allclose(first.astype(float), second.astype(float), 1e-9, 1e-12, True))
    except (TypeError, ValueError):
        return bool(np.array_equal(first.astype(str), second.astype(str)))
