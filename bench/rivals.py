"""Installs the peers under .cache/, apart from the product and its tests."""

import shutil
import venv
from pathlib import Path
from zipfile import ZipFile

from tools.bytecode import PYODIDE, wheel
from tools.environment import NODE_MODULES, PYTHON, ROOT, VENV, WEB, cached, run

PEERS = ROOT / "bench/peers"


def browser_peers() -> Path:
    """A site whose page can start each peer."""

    def make(folder: Path) -> None:
        shutil.copytree(PEERS, folder, dirs_exist_ok=True)
        run("npm", "ci", "--ignore-scripts", "--loglevel=error", cwd=folder)
        run("node", NODE_MODULES / "vite/bin/vite.js", "build", "--logLevel=error", cwd=folder)
        shutil.copytree(PYODIDE, folder / "dist/pyodide")
        with (
            ZipFile(wheel("pdfminer_six")) as source,
            ZipFile(folder / "dist/pdfminer.zip", "w") as code,
            ZipFile(folder / "dist/cmaps.zip", "w") as cmaps,
        ):
            for name in source.namelist():
                (cmaps if "/cmap/" in name else code).writestr(name, source.read(name))
            for stand_in in (WEB / "py").glob("*.py"):
                code.write(stand_in, stand_in.name)

    return cached("browser-peers", [PEERS, WEB / "py", PYODIDE / "package.json"], make) / "dist"


def native_peers() -> Path:
    """A Python that has them."""
    python = PYTHON.relative_to(VENV)

    def make(folder: Path) -> None:
        venv.create(folder, with_pip=True)
        run(folder / python, "-m", "pip", "install", "--quiet", "-r", PEERS / "requirements.txt")

    return cached("native-peers", [PEERS / "requirements.txt"], make) / python
