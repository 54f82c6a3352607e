"""Lint, types and tests, quickest first."""

import sys

from tools.browsers import install_chromium
from tools.environment import WEB, run


def run_all() -> None:
    run(sys.executable, "-m", "ruff", "check")
    run(sys.executable, "-m", "ruff", "format", "--check")
    run(sys.executable, "-m", "mypy")
    run("npm", "run", "--silent", "check", cwd=WEB)
    install_chromium()
    run(sys.executable, "-m", "pytest")
