"""`welkin inspect` on files that other programs wrote."""

import json

import numpy as np
import pytest
from harness import welkin
from PIL import Image


def inspect(path, *args):
    return json.loads(welkin("inspect", path, *args).stdout)


def noise_picture(mode):
    pixels = np.random.default_rng(1).integers(0, 256, (23, 37, 4), dtype=np.uint8)
    return Image.fromarray(pixels // np.uint8([1, 2, 3, 1])).convert(mode)


PICTURES = [
    *[("a.png", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")],
    *[("a.TGA", mode, {"rle": rle}) for mode in ("L", "RGB", "RGBA") for rle in (False, True)],
    *[("a.jpg", mode, {"progressive": progressive}) for mode in ("L", "RGB", "CMYK") for progressive in (False, True)],
]


@pytest.mark.parametrize(("name", "mode", "options"), PICTURES)
def test_pictures_match_pillow_and_are_refused_when_cut(tmp_path, name, mode, options):
    path = tmp_path / name
    noise_picture(mode).save(path, **options)
    facts = inspect(path)
    assert (facts["format"], facts["width"], facts["height"]) == ("image", 37, 23)
    with Image.open(path) as image:
        assert facts["mean_rgba"] == pytest.approx(
            np.asarray(image.convert("RGBA")).mean((0, 1)), abs=1 if mode == "CMYK" else 0.5
        )
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert name in welkin("inspect", path, status=1).stderr


def test_a_missing_file_is_named(tmp_path):
    assert "absent.png" in welkin("inspect", tmp_path / "absent.png", status=1).stderr


def test_the_corpus_is_counted_right(corpus):
    tables = "".join(path.read_text() for path in corpus.glob("expected-*.tsv"))
    for name, expected in (line.split("\t") for line in tables.splitlines()):
        facts = inspect(corpus / name)
        for key, value in json.loads(expected).items():
            assert facts[key] == (pytest.approx(value, abs=1) if key == "mean_rgba" else value), name
