"""Ends a call into the user's code that does not return."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator


class Hang(BaseException):
    """It is no `Exception`, so that a catch-all in the code that hangs lets it through."""


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `Hang` in the block. Python has alarms only on Unix, and only in the main thread."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise Hang(f"no answer came in {seconds:g} s")

    handler = signal.signal(signal.SIGALRM, interrupt)
    earlier = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        # A test runner may have an alarm of its own.
        signal.setitimer(signal.ITIMER_REAL, *earlier)
        signal.signal(signal.SIGALRM, handler)
