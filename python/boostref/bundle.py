"""Writes a bundle: a model, its rows and its library's predictions. See spec/bundles.md."""

from __future__ import annotations

import hashlib
import io
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from .columns import features_of
from .doubles import numbers_of, places_of
from .errors import BoostrefError
from .training import Gathered, Json, Rows, Training

MANIFEST = "bundle.json"
FORMAT = "boostref-bundle"
OWN_FILE = re.compile(
    r"bundle\.json|model\.txt|predictions\.npy"
    r"|(training|validation-\d+)-(features|targets|weights|offsets|groups)\.npy"
)


def require_room(folder: Path) -> None:
    """Refuses a place where writing could destroy something that is not a bundle."""
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not is_bundle(folder):
        raise BoostrefError(f"{folder} exists and is not a bundle: name a new or an empty folder")


def is_bundle(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["format"] == FORMAT)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def write_bundle(
    folder: Path, gathered: Gathered, training: Training, doubt: str | None = None
) -> None:
    """Replaces an earlier bundle's own files, once the new ones are ready. Other files stay."""
    files = files_of(gathered, training, doubt)
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if OWN_FILE.fullmatch(path.name):
            path.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)


def files_of(gathered: Gathered, training: Training, doubt: str | None) -> dict[str, bytes]:
    """The manifest comes first, so that a bundle which is cut short is still known as one."""
    predictions = np.reshape(gathered.predictions, (training.x.shape[0], -1))
    files = {"model.txt": gathered.text.encode(), "predictions.npy": npy(predictions)}
    sets: dict[str, Rows] = {"training": training}
    sets |= {f"validation-{number}": rows for number, rows in enumerate(training.validation, 1)}
    entries = []
    for name, rows in sets.items():
        features, categories = features_of(rows.x, gathered.absent, gathered.numeric)
        parts = {"features": features} | other_parts(rows, gathered.labels)
        files |= {f"{name}-{part}.npy": npy(values) for part, values in parts.items()}
        entries.append({"categories": categories})
    manifest = {
        "format": FORMAT,
        "formatVersion": 1,
        "model": gathered.format,
        "predictions": gathered.kind,
        "declared": gathered.declared,
        "doubt": doubt,
        "training": entries[0],
        "validation": entries[1:],
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    return {MANIFEST: json.dumps(manifest, indent=1, default=plain).encode()} | files


def other_parts(rows: Rows, labels: list[Any] | None) -> Json:
    parts = {"targets": numbers_of(rows.y, "y") if labels is None else places_of(rows.y, labels)}
    if rows.weights is not None:
        parts["weights"] = numbers_of(rows.weights, "sample_weight")
    if rows.offsets is not None:
        parts["offsets"] = numbers_of(rows.offsets, "offset")
    if rows.groups is not None:
        parts["groups"] = places_of(rows.groups, [*dict.fromkeys(np.ravel(rows.groups).tolist())])
    return parts


def npy(values: Any) -> bytes:
    """A double holds every float32 and float16 exactly. Each column is stored in one piece."""
    file = io.BytesIO()
    np.save(file, np.asfortranarray(values, dtype="<f8"))
    return file.getvalue()


def plain(value: Any) -> Any:
    """A declared parameter that JSON has no form for, such as one of NumPy's numbers."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
