"""Finds Node, and boostref's command line."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from pathlib import Path

from .errors import BoostrefError

OLDEST_NODE = (20, 19)
PACKAGE = Path(__file__).resolve().parent
# The first is in the wheel, and `npm run build` writes the second in a checkout.
PROGRAMS = (PACKAGE / "program/cli/main.js", PACKAGE.parents[1] / "dist/cli/main.js")


def command_line() -> list[str]:
    """The start of every command."""
    program = next((path for path in PROGRAMS if path.exists()), None)
    if program is None:
        raise BoostrefError(
            "boostref's command line is missing: in a checkout, run `npm run build`"
        )
    return [find_node(), str(program)]


def find_node() -> str:
    need = "boostref needs Node.js {}.{} or later".format(*OLDEST_NODE)
    advice = "Install it from https://nodejs.org, or with `conda install -c conda-forge nodejs`."
    node = shutil.which("node")
    if node is None:
        raise BoostrefError(f"{need}, and there is no `node` on the PATH. {advice}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version))) < OLDEST_NODE:
        raise BoostrefError(f"{need}, but {node} is {version or 'not working'}. {advice}")
    return node


def main() -> int:
    """The command `boostref` that the wheel installs."""
    try:
        return subprocess.call([*command_line(), *sys.argv[1:]])
    except BoostrefError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
