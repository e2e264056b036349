"""`audit`, and `export`, which writes the bundle that an audit reads."""

from __future__ import annotations

import os
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from . import inputs
from .bundle import require_room, write_bundle
from .errors import BoostrefError
from .files import load_model
from .libraries import library_of
from .node import command_line
from .progress import Progress
from .report import Report, audit_bundle
from .training import Rows, Training
from .wrappers import Fit, unwrapped


def audit(
    model: Any,
    X: Any,
    y: Any = None,
    sample_weight: Any = None,
    offset: Any = None,
    group: Any = None,
    eval_set: Any = None,
    params: Mapping[str, Any] | None = None,
    *,
    progress: bool = True,
) -> Report:
    """Checks every step of a trained model against the equations. A `fail` raises nothing.

    Args:
        model: An estimator, a booster, a pipeline, a fitted search, or the path of a model file or
            of a pickle. Loading a pickle runs its code, so name only one that you trust.
        X: What its `fit` or its training set was given, in the same order; or that training set.
        y: The targets. Labels may be as they were before a `LabelEncoder`.
        sample_weight: Each row's weight.
        offset: Each row's `base_margin` or `init_score`.
        group: Each row's query.
        eval_set: The `(X, y)` pairs by which it stopped early, in the order of training. A set
            may go on as these arguments do: `(X, y, sample_weight, offset, group)`.
        params: What a reloaded model has lost, in its library's own names.
        progress: Whether a long audit shows its progress on standard error.

    Raises:
        BoostrefError: The model or the data cannot be read, or Node is absent or too old.
    """
    command = command_line()
    showing = Progress() if progress else nullcontext()
    with tempfile.TemporaryDirectory(prefix="boostref-") as folder, showing as shown:
        given = fit_of(model, Rows(X, y, sample_weight, offset, group), eval_set)
        fit = exported(given, Path(folder), params)
        report = audit_bundle(command, Path(folder), shown)
        if fit.is_refitted and (report.verdict == "fail" or fit.doubt):
            # Nothing shows whether a pipeline was fitted whole, or put together from fitted steps.
            exported(replace(given, is_assembled=True), Path(folder), params)
            second = audit_bundle(command, Path(folder), shown)
            return report if second.verdict == "fail" else second
        return report


def export(
    model: Any,
    path: str | os.PathLike[str],
    X: Any,
    y: Any = None,
    sample_weight: Any = None,
    offset: Any = None,
    group: Any = None,
    eval_set: Any = None,
    params: Mapping[str, Any] | None = None,
) -> None:
    """Writes all that `audit` would check to the folder `path`, for `boostref audit PATH`.

    The folder must be new, empty or an earlier bundle. The other arguments are those of `audit`.
    It does not need Node.
    """
    require_room(Path(path))
    exported(fit_of(model, Rows(X, y, sample_weight, offset, group), eval_set), Path(path), params)


def fit_of(model: Any, given: Rows, eval_set: Any) -> Fit:
    if isinstance(model, (str, os.PathLike)):
        model = load_model(Path(model))
    with reading(model):
        rows = inputs.with_dataset(given)
        return Fit(model, rows, inputs.validation_sets(eval_set, rows))


def exported(given: Fit, folder: Path, params: Mapping[str, Any] | None) -> Fit:
    """Writes the bundle of the innermost model, and returns that model with its rows."""
    with reading(given.model):
        fit = unwrapped(given)
        library, training = library_of(fit.model), training_of(fit, params)
        gathered = library.gather(fit.model, training)
    if unused := [name for name in training.params if name not in gathered.declared]:
        warnings.warn(f"these params are not used: {unused}; the model has its own", stacklevel=3)
    write_bundle(folder, gathered, training, fit.doubt)
    return fit


def training_of(fit: Fit, params: Mapping[str, Any] | None) -> Training:
    if not getattr(fit.model, "__sklearn_is_fitted__", lambda: True)():
        raise BoostrefError(f"this {type(fit.model).__name__} is not fitted yet")
    rows = inputs.checked(fit.rows, fit.model)
    validation = tuple(
        inputs.checked(one, fit.model, f"in eval_set[{i}], ")
        for i, one in enumerate(fit.validation)
    )
    return Training(**vars(rows), validation=validation, params=dict(params or {}))


@contextmanager
def reading(model: Any) -> Iterator[None]:
    """Passes on a library's complaint, and leaves NumPy's generator where the user had it."""
    state = np.random.get_state()
    try:
        yield
    except BoostrefError:
        raise
    except (ValueError, TypeError, LookupError) as error:
        name = type(model).__name__
        raise BoostrefError(f"cannot read this {name} with these rows: {error}") from error
    finally:
        np.random.set_state(state)
