"""Holds a trained model, or a booster of your own, to the equations."""

from .auditing import audit, export
from .conformance import Conformance, conform, conformance_tests
from .errors import BoostrefError
from .report import Report

__version__ = "0.2.0"
__all__ = [
    "BoostrefError",
    "Conformance",
    "Report",
    "audit",
    "conform",
    "conformance_tests",
    "export",
]
