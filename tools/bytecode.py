"""Python for the browser, as zip archives of bytecode: compiling would triple start-up."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.environment import LOCKS, NODE_MODULES, ROOT, WEB, cached, pip, run

PYODIDE = NODE_MODULES / "pyodide"
PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
SCRIPT = ROOT / "tools/precompile.py"
RUNNER = WEB / "scripts/run-python.js"

NEVER_IMPORTED = r"__pycache__|\.dist-info/|(^|/)tests/|\.(pyi|pxd|h|a)$"
# Servers, mail, debuggers and other parts of the standard library that nothing here reaches.
UNUSED_LIBRARY = (
    r"^(_pyrepl|dbm|http|multiprocessing|pydoc_data|sqlite3|tomllib|unittest|wsgiref|xmlrpc)/"
    r"|^(_pydatetime|_pydecimal|_pyio|bdb|cmd|doctest|ftplib|imaplib|mailbox|modulefinder|optparse"
    r"|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|trace|wave)\.py$"
)


def wheel(name: str) -> Path:
    """The locked browser wheel of a package."""
    lock = LOCKS / "browser.txt"

    def download(folder: Path) -> None:
        pip("download", "--no-deps", "--only-binary=:all:", *PLATFORM, "-r", lock, "-d", folder)

    return next(cached("wheels", [lock], download).glob(f"{name}-*.whl"))


def standard_library() -> Path:
    return _archive("stdlib", "stdlib", UNUSED_LIBRARY)


def package(name: str, leave_out: str = NEVER_IMPORTED) -> Path:
    return _archive(name, "wheels", f"{NEVER_IMPORTED}|{leave_out}", wheels=[wheel(name).name])


def sources(name: str, folders: dict[str, Path], leave_out: str) -> Path:
    """An archive of folders, each under the given path."""
    return _archive(name, "files", f"{NEVER_IMPORTED}|{leave_out}", folders=folders)


def _archive(
    name: str,
    source: str,
    leave_out: str,
    wheels: Sequence[str] = (),
    folders: dict[str, Path] | None = None,
) -> Path:
    job = json.dumps({"name": name, "source": source, "wheels": wheels, "leave_out": leave_out})
    folders = folders or {}

    def make(out: Path) -> None:
        with TemporaryDirectory() as scratch:
            Path(scratch, "job.json").write_text(job)
            for path, folder in folders.items():
                shutil.copytree(folder, Path(scratch, "files", path), dirs_exist_ok=True)
            mounts = [f"job={scratch}", f"out={out}", f"wheels={wheel('micropip').parent}"]
            run("node", RUNNER, SCRIPT, *mounts)

    inputs: list[Path | str] = [job, SCRIPT, RUNNER, PYODIDE / "package.json", *folders.values()]
    return cached(f"bytecode-{name}", inputs, make) / f"{name}.zip"
