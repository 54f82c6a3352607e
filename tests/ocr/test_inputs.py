"""Image files, other models and a missing extra."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from PIL import ExifTags, Image, ImageOps

from scanned import CHINESE, ENGLISH, photographs, saved, scan, typeset
from tools.environment import ROOT
from tools.ocr_weights import free_height, quantise
from untypeset import Options, convert
from untypeset.errors import InputError, NoTextError, OptionError
from untypeset.inspection import inspect
from untypeset.ocr.files import find_models
from untypeset.ocr.models import ANY_HEIGHT
from untypeset.ocr.native import load_models


@pytest.fixture(scope="module")
def photograph():
    return photographs(typeset(ENGLISH))[0]


def from_a_camera(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5  # mirrored, which no turning would put right
    return saved(image.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif)


def transparent(image):
    ink = Image.new("RGBA", image.size, "black")
    ink.putalpha(ImageOps.invert(image))
    return saved(ink, "PNG")


def sixteen_bits(image):
    return saved(Image.fromarray(np.asarray(image).astype(np.uint16) * 257), "PNG")


@pytest.mark.parametrize("save", [from_a_camera, transparent, sixteen_bits])
def test_an_image_file_is_a_one_page_scan(photograph, save):
    assert convert(save(photograph)).markdown().strip() == ENGLISH


def test_an_image_file_can_be_inspected(photograph):
    assert ">harbour</text>" in inspect(saved(photograph, "PNG"), Options())


def test_telemetry_is_off_before_onnx_runtime_loads(tmp_path, monkeypatch):
    stand_in = "import os; raise SystemExit(os.environ.get('ORT_DISABLE_TELEMETRY', 'on'))"
    (tmp_path / "onnxruntime.py").write_text(stand_in)
    (tmp_path / "scan.pdf").write_bytes(scan(ENGLISH))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "py"))
    command = [sys.executable, "-m", "untypeset", "scan.pdf", "--ocr"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).stderr.strip() == b"1"


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_an_image_cut_short_is_refused(photograph, kind):
    with pytest.raises(InputError, match="damaged or cut short"):
        convert(saved(photograph, kind)[:5000])


@pytest.mark.parametrize("size", [(1, 1), (40_000, 1), (1, 40_000)])
def test_an_image_of_any_shape_gets_a_plain_answer(size):
    with pytest.raises(NoTextError):
        convert(saved(Image.new("L", size, "white"), "PNG"))


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(OptionError, match=r'pip install "\.\[ocr\]"'):
        convert(typeset(ENGLISH), Options(ocr=True))


def test_other_models_are_taken_from_a_folder_with_their_dictionary(tmp_path):
    pdf, options = scan(ENGLISH), Options(ocr=True, ocr_models=tmp_path)
    with pytest.raises(OptionError, match="must hold two PP-OCR models"):
        convert(pdf, options)

    usual = find_models(None)
    (tmp_path / "det.onnx").write_bytes(usual.detector.read_bytes())
    (tmp_path / "rec.onnx").write_bytes(b"not a model")
    with pytest.raises(OptionError, match="not a usable ONNX model"):
        convert(pdf, options)

    model = onnx.load(usual.recogniser)
    dictionary = model.metadata_props.pop().value
    onnx.save(model, tmp_path / "rec.onnx")
    with pytest.raises(OptionError, match="no dictionary that fits"):
        convert(pdf, options)

    (tmp_path / "dict.txt").write_text(dictionary.replace("e\n", "E\n"), "utf-8")
    assert convert(pdf, options).markdown().strip() == ENGLISH.replace("e", "E")


def test_the_browsers_smaller_recogniser_reads_the_same(tmp_path):
    usual, rewritten = find_models(None), tmp_path / "rec.onnx"
    (tmp_path / "det.onnx").write_bytes(usual.detector.read_bytes())
    quantise(usual.recogniser, rewritten)
    free_height(rewritten, ANY_HEIGHT)
    assert rewritten.stat().st_size < usual.recogniser.stat().st_size / 3
    assert load_models(tmp_path).height == ANY_HEIGHT
    document = convert(scan(f"{ENGLISH}\n\n{CHINESE}"), Options(ocr=True, ocr_models=tmp_path))
    assert document.markdown().strip().split("\n\n") == [ENGLISH, CHINESE]
