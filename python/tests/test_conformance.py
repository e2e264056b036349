"""`conform` on classes as users write them."""

from __future__ import annotations

import contextlib
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import boostref


class Booster:
    def __init__(
        self, n_estimators: int = 100, learning_rate: float = 0.1, max_depth: int = 3
    ) -> None:
        self.rounds, self.rate, self.depth = n_estimators, learning_rate, max_depth

    def start(self, y: np.ndarray) -> Any:
        return y.mean()

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        print("fitting")
        self.f0 = self.start(y)
        self.trees: list[Any] = []
        for _ in range(self.rounds):
            tree = DecisionTreeRegressor(max_depth=self.depth)
            self.trees.append(tree.fit(X, y - self.predict(X)))

    def predict(self, X: np.ndarray) -> Any:
        return self.f0 + self.rate * sum((tree.predict(X) for tree in self.trees), np.zeros(len(X)))


class FromZero(Booster):
    def start(self, y: np.ndarray) -> Any:
        return 0


class Broken(Booster):
    def start(self, y: Any) -> Any:
        return y.middle()


class Endless(Booster):
    def start(self, y: Any) -> Any:
        while True:
            with contextlib.suppress(Exception):
                time.sleep(1)


def test_a_class_needs_no_adapter(capsys: Any) -> None:
    report = boostref.conform(Booster, "gbdt-regressor")
    assert report.verdict in ("pass", "departs"), report
    assert report.details["passed"] >= 50
    assert capsys.readouterr().out == ""


def test_the_first_wrong_step_is_named() -> None:
    report = boostref.conform(FromZero, "gbdt-regressor")
    assert (report.verdict, report.details["causes"][0]["equation"]) == (
        "fail",
        "losses/squared/start",
    )
    assert "the fit starts from 0" in repr(report)


def test_an_exception_is_reported_with_its_place() -> None:
    report = boostref.conform(Broken, "gbdt-regressor")
    assert report.details["causes"][0]["equation"] == "conformance/exceptions"
    assert "AttributeError" in report.text and "y.middle()" in report.text


@pytest.mark.skipif(sys.platform == "win32", reason="Python has no alarms there")
def test_a_hang_is_ended_and_reported_with_its_place() -> None:
    report = boostref.conform(Endless, "gbdt-regressor", timeout=0.05)
    assert report.verdict == "fail"
    assert "no answer came in 0.05 s" in report.text and "time.sleep(1)" in report.text


@pytest.mark.parametrize(
    ("estimator", "algorithm"),
    [
        (AdaBoostClassifier, "samme"),
        (GradientBoostingClassifier, "gbdt-classifier"),
        (DecisionTreeClassifier, "tree-classifier"),
    ],
)
def test_scikit_learn_passes(estimator: Any, algorithm: str) -> None:
    report = boostref.conform(estimator, algorithm)
    assert report.verdict == "departs", report


def test_the_criterion_is_found_by_trial() -> None:
    def tree(max_depth: int) -> Any:
        return DecisionTreeClassifier(max_depth=max_depth, criterion="entropy")

    report = boostref.conform(tree, "tree-classifier")
    assert "criterion:entropy" in report.details["adapter"]["supports"]
    assert report.details["failed"] == 0, report


@pytest.mark.parametrize(
    ("estimator", "algorithm", "claims", "message"),
    [
        (Booster(), "gbdt-regressor", {}, "the class Booster itself"),
        (Booster, "boosting", {}, "Choose tree-regressor"),
        (lambda n_estimators, lr: None, "gbdt-regressor", {}, "no parameter learning_rate"),
        (lambda n_trees: None, "adaboost", {}, "n_estimators"),
        (lambda n_estimators: Booster(n_estimators), "gbdt-regressor", {}, "deeper trees"),
        (Booster, "gbdt-regressor", {"precision": "half"}, "precision"),
        (Booster, "gbdt-regressor", {"timeout": 0}, "positive number of seconds"),
    ],
)
def test_wrong_arguments_are_explained(
    estimator: Any, algorithm: str, claims: dict[str, Any], message: str
) -> None:
    with pytest.raises(boostref.BoostrefError, match=message):
        boostref.conform(estimator, algorithm, **claims)


def run_pytest(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_pytest_form_has_one_test_a_case(tmp_path: Path) -> None:
    (tmp_path / "test_mine.py").write_text(
        "import boostref\nfrom tests.test_conformance import Booster, FromZero\n"
        "test_right = boostref.conformance_tests(Booster, 'gbdt-regressor')\n"
        "test_wrong = boostref.conformance_tests(FromZero, 'gbdt-regressor')\n"
    )
    output = run_pytest("-x", "-rp", tmp_path).stdout
    assert output.count("test_right[fits/") >= 50
    assert "First cause: losses/squared/start" in output


def test_the_file_to_copy_passes_and_can_fail(
    tmp_path: Path, monkeypatch: Any, request: Any
) -> None:
    package = request.config.rootpath / "test_golden.py"
    monkeypatch.setenv("BOOSTREF_GOLDEN", f"{boostref.__path__[0]}/golden")
    assert run_pytest(package).returncode == 0
    wrong = tmp_path / "test_wrong.py"
    wrong.write_text(package.read_text("utf-8").replace("predict(rows)", "predict(rows) + 1e-6"))
    assert run_pytest("-x", wrong).returncode == 1


def test_a_booster_that_needs_pandas_is_given_frames() -> None:
    class OnFrames(Booster):
        def fit(self, x: Any, y: Any) -> Any:
            self.names = list(x.columns)
            self.inner = Booster(self.rounds, self.rate, self.depth)
            self.inner.fit(x.to_numpy(), y.to_numpy())

        def predict(self, x: Any) -> Any:
            return self.inner.predict(x[self.names].to_numpy())

    on_frames, plain = (boostref.conform(each, "gbdt-regressor") for each in (OnFrames, Booster))
    assert on_frames.details["failed"] == 0
    assert on_frames.details["passed"] == plain.details["passed"] > 50
