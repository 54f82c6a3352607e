"""Runs inside Pyodide at build time, as bytecode must come from the Python that will load it.

Reads /job/job.json, and writes the archive that it describes to /out.
"""

import asyncio
import json
import marshal
import re
import site
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = Iterator[tuple[str, bytes]]


def folder_files(folder: Path) -> Files:
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            yield file.relative_to(folder).as_posix(), file.read_bytes()


def standard_library() -> Files:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                yield entry.filename, archive.read(entry)


async def installed(wheels: list[str]) -> Files:
    sys.path.append(str(next(Path("/wheels").glob("micropip-*.whl"))))
    import micropip

    await micropip.install([f"emfs:/wheels/{wheel}" for wheel in wheels], deps=False)
    return folder_files(Path(site.getsitepackages()[0]))


def bytecode(name: str, source: bytes, optimize: int) -> bytes:
    # The header's other 12 bytes date the source, which is not shipped.
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


async def main() -> None:
    job = json.loads(Path("/job/job.json").read_text())
    match job["source"]:
        case "stdlib":
            files = standard_library()
        case "wheels":
            files = await installed(job["wheels"])
        case _:
            files = folder_files(Path("/job/files"))
    # Packages keep their asserts, so that they behave exactly as they do natively.
    optimize = 2 if job["source"] == "stdlib" else 0
    with ZipFile(f"/out/{job['name']}.zip", "w") as archive:
        for name, content in files:
            if re.search(job["leave_out"], name):
                continue
            if name.endswith(".py"):
                name, content = name + "c", bytecode(name, content, optimize)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=9)


asyncio.ensure_future(main())  # noqa: RUF006 - as the last expression, the host awaits it
