"""Build, serve and test untypeset. Needs Python 3.11+ and Node 20+, and installs the rest here."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools import environment

LOCK_FILES = {"build": "build", "serve": "build", "test": "test", "exe": "exe", "lock": "test"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="build",
        choices=LOCK_FILES,
        help="build dist/ (the default), serve it too, run every check, "
        "freeze the command into build/, or update locks/",
    )
    parser.add_argument("--port", type=int, default=8000, help="where to serve (default: 8000)")
    parser.add_argument("--ocr-models", type=Path, metavar="DIR", help="other PP-OCR models")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    environment.enter(LOCK_FILES[arguments.command])

    # These import what the environment has just installed.
    if arguments.command == "exe":
        from tools.exe import build_exe

        return print(f"Built {build_exe(environment.PYTHON, environment.ROOT / 'build')}")

    from tools import checks, locks, server, site

    if arguments.command == "lock":
        return locks.update()
    site.build(arguments.ocr_models)
    if arguments.command == "serve":
        server.serve(environment.DIST, arguments.port)
    elif arguments.command == "test":
        checks.run_all()
    return None


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # the step has said why
    except KeyboardInterrupt:
        sys.exit(130)
