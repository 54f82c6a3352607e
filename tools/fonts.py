"""The Chinese font that stands in for those that a PDF names but doesn't embed."""

from pathlib import Path

from tools.environment import NODE_MODULES, cached

NOTO = NODE_MODULES / "@expo-google-fonts/noto-sans-sc"
REGULAR = NOTO / "400Regular/NotoSansSC_400Regular.ttf"
BOLD = NOTO / "700Bold/NotoSansSC_700Bold.ttf"

# Everyday Simplified Chinese, Traditional Chinese and Japanese: half the size of the whole font.
CHARACTER_SETS = ("gb2312", "big5", "shift_jis")
IDEOGRAPHS = range(0x3400, 0xA000)


def fallback_font() -> Path:
    name = "NotoSansSC-Regular.ttf"

    def make(folder: Path) -> None:
        from fontTools import subset

        options = subset.Options(layout_features=[], hinting=False, prune_codepage_ranges=False)
        font = subset.load_font(REGULAR, options)
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=filter(_is_common, font.getBestCmap()))
        subsetter.subset(font)
        font.save(folder / name)

    return cached("font", [Path(__file__), NOTO / "package.json"], make) / name


def _is_common(code: int) -> bool:
    if code not in IDEOGRAPHS:
        return code <= 0xFFFF
    return any(chr(code).encode(name, "ignore") for name in CHARACTER_SETS)
