"""Finds a model's features among the columns of a DataFrame."""

from __future__ import annotations

from typing import Any

from .errors import BoostrefError


def in_order_of(model: Any, x: Any) -> Any:
    """The model's columns of a DataFrame, if it has them all by name."""
    places = [*places_in(x, model).values()]
    return x.iloc[:, places] if places and None not in places else x


def require_same_places(model: Any, x: Any, name: str) -> None:
    """Where a name is absent the columns count by position, which the other names must bear out."""
    places = places_in(x, model)
    absent = [feature for feature, place in places.items() if place is None]
    if absent and any(place not in (j, None) for j, place in enumerate(places.values())):
        raise BoostrefError(f"{name} has no column {absent[0]!r}, which the model was given")


def places_in(x: Any, model: Any) -> dict[str, int | None]:
    """Where a DataFrame has each feature that a model names. LightGBM writes _ for ' '."""
    booster = getattr(model, "booster_", model)
    if hasattr(booster, "feature_name"):
        names = booster.feature_name()
    else:
        names = getattr(model, "feature_names_in_", getattr(model, "feature_names", None))
    if names is None or not hasattr(x, "iloc"):
        return {}
    columns = [str(column) for column in x.columns]
    places = {name.replace(" ", "_"): j for j, name in enumerate(columns)}
    places |= {name: j for j, name in enumerate(columns)}
    return {str(name): places.get(name) for name in names}
