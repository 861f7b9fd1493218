"""The integer-only back end, through `welkin render` and through other compilers."""

import json
import subprocess

import numpy as np
import pytest
from harness import ROOT, read_image, welkin

SOURCES = sorted((ROOT / "client/render/fixed").glob("*.c"))


def assert_alike(level, tmp_path, *options):
    points = [word for x in range(10, 320, 20) for y in range(10, 200, 20) for word in ("--pick", f"{x},{y}")]
    pictures, picks = [], []
    for backend in ("tiled", "fixed"):
        out = tmp_path / f"{backend}.png"
        done = welkin(
            "render", level, "--size", "320x200", "--set", f"r_backend={backend}", "--out", out, *points, *options
        )
        pictures.append(read_image(out).reshape(50, 4, 80, 4, 3).mean((1, 3)))
        picks.append(json.loads(done.stdout)["picks"])
    assert 10 * np.log10(255**2 / np.mean((pictures[0] - pictures[1]) ** 2)) >= 26
    assert np.mean([a == b for a, b in zip(*picks, strict=True)]) >= 0.97


def test_the_demo_looks_the_same_in_both_back_ends(tmp_path):
    assert_alike("outpost", tmp_path)


@pytest.mark.parametrize("level", ["dm/lqdm1", "dm/lqdm2"])
def test_real_levels_look_the_same_in_both_back_ends(level, corpus, tmp_path):
    assert_alike(corpus / f"maps/librequake/lq1/maps/src/{level}.map", tmp_path)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("compiler", ["gcc", "clang-22"])
def test_golden_frames_are_the_same_under_each_compiler(compiler, level, tmp_path):
    tests = [ROOT / "tests/unit/fixed" / name for name in ("golden_test.c", "stress.c")]
    folders = [f"-I{ROOT / folder}" for folder in ("client/render", "shared", "shared/include", "tests")]
    program = tmp_path / "golden"
    subprocess.run(
        [compiler, "-std=c23", level, "-mgeneral-regs-only", *folders, *SOURCES, *tests, "-lcmocka", "-o", program],
        check=True,
    )
    assert subprocess.run([program], check=False).returncode == 0
