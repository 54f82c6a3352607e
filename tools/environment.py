"""Where things are in the checkout, and the installing of what the build needs there."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
LOCKS = ROOT / "locks"
WEB = ROOT / "web"
NODE_MODULES = WEB / "node_modules"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT) -> None:
    found = shutil.which(program)
    if not found:
        sys.exit(f"The build needs {program}, which is not on PATH.")
    subprocess.run([found, *arguments], cwd=cwd, check=True)


def pip(*arguments: str | Path) -> None:
    run(PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def files_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def digest(inputs: Iterable[Path | str]) -> str:
    """A short hash of strings, and of files and folders by name and content."""
    total = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            total.update(item.encode())
            continue
        for file in files_under(item) if item.is_dir() else [item]:
            total.update(file.relative_to(item.parent).as_posix().encode() + file.read_bytes())
    return total.hexdigest()[:12]


def when_changed(stamp: Path, inputs: Iterable[Path | str], step: Callable[[], None]) -> None:
    """Run a step, unless the stamp shows that it last finished with the same inputs."""
    current = digest(inputs)
    if not stamp.exists() or stamp.read_text() != current:
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(current)


def cached(name: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled, and fills anew when the inputs change."""
    folder = CACHE / name

    def remake() -> None:
        print(f"Making {name}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)

    when_changed(CACHE / f"{name}.stamp", inputs, remake)
    return folder


def enter(group: str) -> None:
    """Install one lock file in the checkout's virtual environment, and carry on inside it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports its use to Microsoft
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    lock = LOCKS / f"{group}.txt"

    def install() -> None:
        print(f"Installing {lock.relative_to(ROOT)}", flush=True)
        pip("install", "--no-deps", "-r", lock)

    when_changed(VENV / f"{group}.stamp", [lock], install)
    if Path(sys.prefix).resolve() != VENV.resolve():
        if os.name == "nt":  # where exec returns to the shell at once
            sys.exit(subprocess.call([PYTHON, *sys.orig_argv[1:]]))
        os.execv(PYTHON, [str(PYTHON), *sys.orig_argv[1:]])


def install_node_modules() -> None:
    when_changed(
        NODE_MODULES / ".stamp",
        [WEB / "package-lock.json"],
        lambda: run("npm", "ci", "--ignore-scripts", "--loglevel=error", cwd=WEB),
    )
