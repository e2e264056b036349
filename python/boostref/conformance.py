"""Checks a class of your own against the golden suite, and finds its first wrong step."""

from __future__ import annotations

import html
import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .errors import BoostrefError
from .estimators import Estimator
from .node import command_line
from .report import Result
from .training import Json


@dataclass(frozen=True, repr=False)
class Conformance(Result):
    """The result of `conform`."""

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


def conform(
    estimator: Callable[..., Any], algorithm: str, *, timeout: float = 30, **claims: object
) -> Conformance:
    """Checks a class with scikit-learn's parameter names, `fit` and `predict`.

    A function that makes such an object will do too. The `claims` are the fields of an adapter's
    declaration, such as `supports=["loss:huber"]` or `precision="float32"`. A fit that takes more
    than `timeout` seconds fails its case.
    """
    own = Estimator(estimator, has_classes=not algorithm.endswith("regressor"), timeout=timeout)
    description = {"name": own.name, "algorithm": algorithm, "takes": own.takes, "claims": claims}
    pipe = subprocess.PIPE
    command = [*command_line(), "conform-estimator"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as node:
        try:
            print(json.dumps(description), file=node.stdin, flush=True)
            for line in node.stdout or ():
                message = json.loads(line)
                if "report" in message:
                    text = message["report"].pop("text")
                    return Conformance(message["report"], text)
                print(json.dumps(own.outcome(message["task"])), file=node.stdin, flush=True)
            raise BoostrefError(node.communicate()[1].strip().removeprefix("error: "))
        finally:
            # A notebook's interrupt reaches only Python.
            node.kill()


def conformance_tests(
    estimator: Callable[..., Any], algorithm: str, *, timeout: float = 30, **claims: object
) -> Callable[[Json], None]:
    """The same as a pytest test for each case: `test_mine = conformance_tests(Mine, "samme")`."""
    import pytest

    report = conform(estimator, algorithm, timeout=timeout, **claims)
    cases = report.details["cases"]
    causes = report.details["causes"]

    def test(case: Json) -> None:
        if report.verdict == "incomplete":
            pytest.fail(report.text, pytrace=False)
        if case["status"] == "skipped":
            pytest.skip(case["reason"])
        if case["status"] == "failed":
            cause = next(cause for cause in causes if case["id"] in cause["cases"])
            is_example = case["id"] == causes[0]["example"]["id"]
            pointer = f"{cause['equation']}: see {cause['example']['id']}"
            pytest.fail(report.text if is_example else pointer, pytrace=False)

    # With -x, the one that explains the others is the one that is shown.
    first = [cause["example"]["id"] for cause in causes[:1]]
    ordered = sorted(cases, key=lambda case: case["id"] not in first)
    ids = [case["id"] for case in ordered]
    tests: Callable[[Json], None] = pytest.mark.parametrize("case", ordered, ids=ids)(test)
    return tests
