"""Machines that are not as the developer's: another locale, a home that cannot be written, a full disk."""

import os
import resource
import subprocess

import numpy as np
from harness import read_image, welkin


def render(tmp_path, name, **options):
    out = tmp_path / f"{name}.png"
    done = welkin(
        "render", "gallery", "--size", "160x100", "--camera", "0.5 0.25 70.5 2.5 10.5", "--out", out, **options
    )
    return read_image(out), done


def test_a_comma_locale_changes_nothing(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    german = {
        **os.environ,
        "LOCPATH": str(tmp_path),
        "LC_ALL": "de_DE.UTF-8",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    assert np.array_equal(render(tmp_path, "plain")[0], render(tmp_path, "german", env=german)[0])
    assert welkin("fgd").stdout == welkin("fgd", env=german).stdout


def test_a_home_that_cannot_be_written_still_hosts_joins_and_draws(tmp_path, start_server, start_client):
    # Nobody, root included, can make a folder inside a file.
    (tmp_path / "file").touch()
    blocked = {f"XDG_{kind}_HOME": str(tmp_path / "file" / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    client = start_client(start_server("gallery", env=blocked), env=blocked)
    assert client.screenshot(tmp_path / "shot.png").std() > 10


def test_a_full_disk_is_an_error_that_leaves_the_old_file(tmp_path):
    out = tmp_path / "shot.png"
    out.write_text("old")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    done = welkin("render", "empty", "--size", "160x100", "--out", out, status=1, preexec_fn=fill_disk)
    assert "shot.png: error: cannot write" in done.stderr
    assert out.read_text() == "old"
