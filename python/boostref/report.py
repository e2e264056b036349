"""Runs an audit, and holds its result."""

from __future__ import annotations

import html
import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .errors import BoostrefError
from .progress import Progress
from .training import Json

Verdict = Literal["pass", "departs", "fail", "incomplete"]
# The exit codes of pass or departs, of fail, and of incomplete.
VERDICT_CODES = (0, 1, 3)


@dataclass(frozen=True, repr=False)
class Result:
    """What a check found. Printing it gives its text."""

    #: The whole report, as its schema in spec/schemas describes it.
    details: Json
    text: str

    @property
    def verdict(self) -> Verdict:
        verdict: Verdict = self.details["verdict"]
        return verdict

    def __repr__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True, repr=False)
class Report(Result):
    """The result of an audit."""

    #: One page that needs no other file.
    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report as HTML, JSON or text, by the ending .html, .json or .txt."""
        as_json = json.dumps(self.details, indent=2, ensure_ascii=False) + "\n"
        forms = {".html": self.html, ".htm": self.html, ".json": as_json, ".txt": self.text}
        ending = Path(path).suffix.lower()
        if ending not in forms:
            raise BoostrefError(f"a report's name must end in .html, .json or .txt, unlike {path}")
        Path(path).write_bytes(forms[ending].encode())

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{html.escape(self.text)}</pre>'


def audit_bundle(command: list[str], bundle: Path, progress: Progress | None) -> Report:
    """Audits a temporary bundle once, and writes each form of the report inside it."""
    text, details, page = (bundle / f"report.{ending}" for ending in ("txt", "json", "html"))
    arguments = [*command, "audit", str(bundle), "--json-file", str(details), "--html", str(page)]
    code, complaint = run(arguments + (["--progress"] if progress else []), text, progress)
    if code not in VERDICT_CODES or not details.exists():
        # The bundle is gone by the time that the user reads this.
        problem = re.sub(rf"^error: ({re.escape(str(bundle))}\S*: )?", "", complaint)
        raise BoostrefError(problem or f"Node ended with the code {code}, and gave no verdict")
    return Report(
        json.loads(details.read_bytes()), text.read_text("utf-8"), page.read_text("utf-8")
    )


def run(arguments: list[str], output: Path, progress: Progress | None) -> tuple[int, str]:
    """The exit code, and what the command wrote to standard error besides its progress."""
    messages = []
    with output.open("wb") as file:
        node = subprocess.Popen(arguments, stdout=file, stderr=subprocess.PIPE, encoding="utf-8")
    with node:
        try:
            for line in node.stderr or ():
                if progress and re.fullmatch(r"\d+ of \d+ rounds\n", line):
                    progress.count(line.strip())
                else:
                    messages.append(line)
        except BaseException:
            # A notebook's interrupt reaches only Python.
            node.kill()
            raise
    return node.returncode, "".join(messages).strip()
