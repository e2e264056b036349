"""LightGBM's bins. It shows which bin a row is in, but not the edges: they lie in the gaps."""

from __future__ import annotations

import math
import re
import tempfile
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from ..doubles import nearest_finite
from ..training import Json

# As a share of a threshold. Features that were saved as text may have lost the digits beyond it.
CLOSE = 1e-6
# What LightGBM writes for an infinite edge.
INFINITE_EDGE = 1e300


class Bins:
    """The same rows and settings give the same bins again."""

    def __init__(
        self, matrix: Any, settings: Json, categorical: list[int], parent: Any = None
    ) -> None:
        self.matrix, self.categorical = matrix, categorical
        self.arguments: Json = {"params": settings, "categorical_feature": categorical}
        if parent is not None:
            # A subset of our own has the same bins, and can list its categories by place.
            parent = parent.subset([0]).construct()
            parent.categorical_feature = categorical
        self.data = lightgbm.Dataset(matrix, reference=parent, **self.arguments).construct()

    def edges(self, model_text: str) -> list[list[float]] | None:
        """None if the model has a threshold in a gap, but not at the edge: it had other bins."""
        used: list[set[float]] = [set() for _ in range(self.matrix.shape[1])]
        lists = re.findall(r"^split_feature=(.*)\n.*\nthreshold=(.*)$", model_text, re.MULTILINE)
        for features, thresholds in lists:
            for feature, threshold in zip(features.split(), thresholds.split()):
                used[int(feature)].add(float(nearest_finite(float(threshold))))
        values, bins = self.around_edges()
        edges = [
            [] if j in self.categorical else edges_between(values[j], bins[j], used[j])
            for j in range(len(used))
        ]
        in_gaps = [[t for t in own if t in of_model] for own, of_model in zip(edges, used)]
        return edges if self.are_edges(in_gaps) else None

    def are_edges(self, thresholds: list[list[float]]) -> bool:
        """Whether the bin changes close to each of these thresholds, listed by feature."""
        table = np.full((len(thresholds), 1 + max(map(len, thresholds))), np.nan)
        for row, own in zip(table, thresholds):
            finite = [threshold for threshold in own if abs(threshold) < INFINITE_EDGE]
            row[: len(finite)] = finite
        margin = CLOSE * np.abs(table)
        below, above = np.hsplit(self.bins_of(np.hstack([table - margin, table + margin])), 2)
        return not np.any((below == above) & ~np.isnan(table))

    def around_edges(self) -> tuple[Any, Any]:
        """Some values of each feature, among them the two beside each edge, and their bins.

        Asking for every row's bin is slow. So this asks at even steps through the sorted values,
        and then for all the values within each step that changes the bin.
        """
        ordered = np.sort(self.matrix.T)
        last = ordered.shape[1] - 1
        step = math.isqrt(last // 256) + 1
        coarse = ordered[:, np.r_[0:last:step, last]]
        coarse_bins = self.bins_of(coarse)
        changes = np.diff(np.where(np.isnan(coarse), -1, np.nan_to_num(coarse_bins))) != 0
        changes[self.categorical] = False
        # Each feature's changing steps come first, and others fill up its list.
        steps = np.argsort(~changes, kind="stable")[:, : changes.sum(axis=1).max()]
        within = (step * steps[:, :, None] + np.arange(step)).reshape(len(steps), -1)
        fine = np.take_along_axis(ordered, np.minimum(within, last), axis=1)
        if fine.size == 0:
            return coarse, coarse_bins
        return np.hstack([coarse, fine]), np.hstack([coarse_bins, self.bins_of(fine)])

    def bins_of(self, columns: Any) -> Any:
        return dumped_bins(lightgbm.Dataset(columns.T, reference=self.data, **self.arguments))

    def have_overlaps(self) -> bool:
        """A row in which two bundled features overlap loses one value, and is in a wrong bin."""
        counts = dict(re.findall(r"^num_(\w+): (\d+)$", dump_of(self.data.subset([0])), re.M))
        if counts["groups"] == counts["features"]:
            return False
        for j, (values, bins) in enumerate(zip(self.matrix.T, dumped_bins(self.data))):
            order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
            rises, steps = np.diff(values[order]), np.diff(bins[order])
            falls = j not in self.categorical and np.any(steps < 0)
            if falls or np.any(np.abs(steps[rises == 0]) > 0):
                return True
        return False


def dump_of(data: Any) -> str:
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder) / "bins.txt"
        data.construct()._dump_text(str(dump))
        return dump.read_text(encoding="utf-8")


def dumped_bins(data: Any) -> Any:
    """For each feature, each row's bin; NaN in a feature that LightGBM drops."""
    lines = dump_of(data).replace("NA", "nan").splitlines()[-data.num_data() :]
    return np.loadtxt(lines, delimiter=",", usecols=range(data.num_feature()), ndmin=2).T


def edges_between(values: Any, bins: Any, used: set[float]) -> list[float]:
    """In each gap between bins: the model's thresholds if it has any there, or else the middle."""
    present = ~np.isnan(values) & ~np.isnan(bins)
    if not present.any():
        return []
    order = np.argsort(values[present])
    values, bins = nearest_finite(values[present][order]), bins[present][order]
    ends = np.flatnonzero(np.diff(bins))
    lows, highs = (
        np.r_[-np.inf, values[ends], values[-1]],
        np.r_[values[0], values[ends + 1], np.inf],
    )
    edges: list[float] = []
    for low, high in zip(lows.tolist(), highs.tolist()):
        middle = low / 2 + high / 2
        fallback = [middle if middle < high else low] if low > -math.inf else []
        edges += sorted(t for t in used if low <= t < high) or fallback
    return edges
