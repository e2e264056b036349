"""Shows an audit's progress on standard error."""

from __future__ import annotations

import sys
import threading
import time

# In seconds.
TICK = 1.0


class Progress:
    """One line that a terminal or a notebook redraws. A log gets a new line now and then."""

    def __init__(self) -> None:
        self.redraws = sys.stderr.isatty() or "ipykernel" in sys.modules
        self.pause = 0.2 if self.redraws else 5.0
        self.shown_at = time.monotonic()
        self.width = 0
        self.has_rounds = threading.Event()
        self.ticker = threading.Thread(target=self.tick, daemon=True)

    def __enter__(self) -> Progress:
        self.ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_ticking()
        if self.redraws and self.width > 0:
            self.write("")

    def tick(self) -> None:
        """Until the first round, the library and Node say nothing. So this counts the seconds."""
        seconds = 0.0
        while not self.has_rounds.wait(TICK):
            seconds += TICK
            self.show(f"reading the model and binning the data ({seconds:.0f} s)")

    def stop_ticking(self) -> None:
        self.has_rounds.set()
        self.ticker.join()

    def count(self, rounds: str) -> None:
        self.stop_ticking()
        self.show(rounds)

    def show(self, text: str) -> None:
        if time.monotonic() - self.shown_at < self.pause:
            return
        self.shown_at = time.monotonic()
        self.write(f"boostref: {text}")

    def write(self, line: str) -> None:
        print(line.ljust(self.width), end="\r" if self.redraws else "\n", file=sys.stderr)
        sys.stderr.flush()
        self.width = len(line)
