"""What a user sees: the report, its progress, and the word on Node."""

from __future__ import annotations

import itertools
import json
import queue
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

import boostref
from boostref.progress import Progress

from .cases import X, Y, regressor


def test_a_report_is_shown_and_saved_with_the_users_text_as_text(tmp_path: Path) -> None:
    report = boostref.audit(regressor("scikit-learn").fit(X, Y), X, -Y)
    assert repr(report).startswith("FAIL")
    assert "FAIL" in report._repr_html_()
    assert "&lt;script&gt;" in replace(report, text="<script>")._repr_html_()

    for name in ("audit.html", "audit.json", "audit.TXT"):
        report.save(tmp_path / name)
    page = (tmp_path / "audit.html").read_text("utf-8")
    assert page.lower().startswith("<!doctype html>") and "losses/squared/start" in page
    assert json.loads((tmp_path / "audit.json").read_bytes()) == report.details
    assert (tmp_path / "audit.TXT").read_text("utf-8") == report.text
    with pytest.raises(boostref.BoostrefError, match=r"\.html, \.json or \.txt"):
        report.save(tmp_path / "audit.pdf")


def test_a_slow_audit_counts_its_rounds(monkeypatch: Any, capsys: Any) -> None:
    clock = SimpleNamespace(monotonic=itertools.count(step=60).__next__)
    monkeypatch.setattr("boostref.progress.time", clock)
    monkeypatch.setattr("boostref.progress.TICK", 3600)
    model = regressor("scikit-learn").fit(X, Y)
    boostref.audit(model, X, Y)
    assert capsys.readouterr().err.splitlines() == [f"boostref: {t} of 3 rounds" for t in range(3)]
    boostref.audit(model, X, Y, progress=False)
    assert capsys.readouterr() == ("", "")


def test_progress_counts_the_seconds_before_the_first_round(monkeypatch: Any) -> None:
    lines: queue.Queue[str] = queue.Queue()
    monkeypatch.setattr("boostref.progress.TICK", 0.001)
    monkeypatch.setattr(Progress, "show", lambda _, text: lines.put(text))
    with Progress() as progress:
        assert lines.get(timeout=60) == "reading the model and binning the data (0 s)"
        progress.count("0 of 3 rounds")
    assert lines.queue[-1] == "0 of 3 rounds"


def test_node_is_absent_or_too_old(monkeypatch: Any, tmp_path: Path) -> None:
    model = regressor("scikit-learn").fit(X, Y)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(boostref.BoostrefError, match=r"Node\.js 20\.19 or later.*no `node`"):
        boostref.audit(model, X, Y)
    boostref.export(model, tmp_path / "bundle", X, Y)

    (tmp_path / "node").write_text("#!/bin/sh\necho v20.9.0\n")
    (tmp_path / "node").chmod(0o755)
    with pytest.raises(boostref.BoostrefError, match=r"is v20\.9\.0"):
        boostref.audit(model, X, Y)


def test_the_package_is_typed_and_imports_no_library() -> None:
    assert Path(boostref.__file__).with_name("py.typed").exists()
    program = "import boostref, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "boostref" in loaded
    assert not {"xgboost", "lightgbm", "sklearn", "pandas", "scipy"} & set(loaded)
