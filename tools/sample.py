"""The sample that the first screen offers, typeset in each language of the site."""

from datetime import UTC, datetime
from pathlib import Path

from tools.environment import WEB, cached, files_under
from tools.fonts import BOLD, NOTO, REGULAR

SOURCES = WEB / "sample"
LANGUAGES = ("en", "zh")


def samples() -> list[Path]:
    def typeset(folder: Path) -> None:
        import typst

        for language in LANGUAGES:
            pdf = typst.compile(
                SOURCES / f"{language}.typ",
                font_paths=[REGULAR.parent, BOLD.parent],
                ignore_system_fonts=True,
                timestamp=datetime.fromtimestamp(0, UTC),  # so that builds are alike
            )
            (folder / f"sample-{language}.pdf").write_bytes(pdf)

    return files_under(cached("samples", [SOURCES, NOTO / "package.json"], typeset))
