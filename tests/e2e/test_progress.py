"""What people see while a file is converted."""

import contextlib
import os
import pty
import re
import subprocess

import pytest
from drawing import Game
from harness import BIN, DEADLINE, map_entity, welkin

SLOW = "for _ = 1, 3e8 do end return { 1, 1, 1, 9 }"
BAR = r"\[[.#]{24}\] [^\r\n]*\x1b\[K\r"


@pytest.fixture
def game(tmp_path):
    made = Game(tmp_path / "game")
    made.write("slow.lua", SLOW)
    return made


def on_terminal(*args):
    """Returns what a command writes to standard error when that is a terminal."""
    ours, theirs = pty.openpty()
    written = b""
    with subprocess.Popen(
        [BIN / "welkin", *args], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=theirs
    ) as process:
        os.close(theirs)
        with contextlib.suppress(OSError):  # That is how a terminal ends.
            while chunk := os.read(ours, 4096):
                written += chunk
        process.wait(DEADLINE)
    os.close(ours)
    return written.decode()


@pytest.mark.parametrize("command", ["inspect", "view"])
def test_a_terminal_gets_a_bar_that_fits_and_is_erased(game, command):
    script = game.path("slow.lua").rename(game.path("slow\x1b" + "\u00e9" * 60 + ".lua"))
    written = on_terminal(command, script, *(["--out", game.path("view.png")] if command == "view" else []))
    bars = re.findall(BAR, written)
    assert any("slow" in bar for bar in bars)
    assert all(bar.count("#") == 6 and bar.count("\x1b") == 1 and len(bar) < 84 for bar in bars)
    assert "\x1b[K" in written.rpartition(bars[-1])[2]


def test_a_game_that_is_starting_shows_what_it_waits_for(game):
    game.set_map(map_entity("env_sprite", model="slow.lua"), map_entity("info_player_start"))
    assert "converting slow.lua" in on_terminal("play", game.map, "--headless", "--seconds", "0.01")


def test_a_log_gets_no_bar(game):
    done = welkin("inspect", game.path("slow.lua"), status=None)
    assert "\x1b" not in done.stdout + done.stderr
