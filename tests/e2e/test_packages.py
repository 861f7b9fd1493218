"""The installed tree and the Debian packages, away from the source."""

import os
import shutil
import subprocess

import pytest
from harness import BIN, DEADLINE, Program, read_image

pytestmark = pytest.mark.skipif(bool(os.environ.get("WELKIN_SANITIZE")), reason="sanitized builds are not packaged")


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, timeout=5 * DEADLINE, **options
    ).stdout


def assert_plays_the_demo(prefix, folder):
    run(
        prefix / "bin/welkin",
        "play",
        "--headless",
        "--size",
        "320x180",
        "--seconds",
        1,
        "--screenshot",
        "demo.png",
        cwd=folder,
    )
    assert read_image(folder / "demo.png").std() > 10


def test_an_install_can_be_moved(tmp_path):
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved here")
    assert_plays_the_demo(prefix, tmp_path)
    for name in ("include/welkin/welkin.h", "share/welkin/fgd/welkin.fgd", "share/applications/welkin.desktop"):
        assert (prefix / name).is_file()
    assert "welkin render" in (prefix / "share/man/man6/welkin.6").read_text()


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="no dpkg-dev")
def test_each_package_is_whole(tmp_path, own):
    run("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", tmp_path)
    client, server = (next(tmp_path.glob(f"{name}_*.deb")) for name in ("welkin", "welkin-server"))
    assert "sdl" in run("dpkg-deb", "--field", client, "Depends")
    assert "sdl" not in run("dpkg-deb", "--field", server, "Depends")
    run("dpkg-deb", "--extract", client, tmp_path / "client")
    assert_plays_the_demo(tmp_path / "client/usr", tmp_path)
    run("dpkg-deb", "--extract", server, tmp_path / "server")
    arguments = ["outpost", "--mod", "sky-c", "--bind", "127.0.0.1", "--port", 0]
    program = own(Program(tmp_path / "server/usr/bin/welkin-server", arguments))
    program.expect("listening on")
    assert program.ask("stats")["entities"] > 20
