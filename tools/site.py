"""Builds dist/: the packs, then the page around them."""

import json
import shutil
from pathlib import Path

from tools import licences, packs
from tools.environment import CACHE, DIST, WEB, install_node_modules, run, when_changed

PUBLIC = CACHE / "public"  # copied into dist/ as it is
MANIFEST = CACHE / "packs.json"


def build(ocr_models: Path | None = None) -> None:
    install_node_modules()
    shutil.rmtree(PUBLIC, ignore_errors=True)
    shutil.copytree(WEB / "public", PUBLIC)
    MANIFEST.write_text(json.dumps(packs.lay_down(packs.contents(ocr_models), PUBLIC)))
    (PUBLIC / "licences.txt").write_text(licences.notices(), encoding="utf-8-sig")

    stamp = CACHE / "dist.stamp"
    if not (DIST / "index.html").exists():
        stamp.unlink(missing_ok=True)
    page = [WEB / "src", WEB / "index.html", WEB / "vite.config.ts", WEB / "package-lock.json"]
    when_changed(stamp, [PUBLIC, *page], lambda: run("npm", "run", "--silent", "build", cwd=WEB))
    print(f"Built {DIST}", flush=True)
