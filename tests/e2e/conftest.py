"""Fixtures for the end-to-end tests. Whatever they start is stopped when the test ends."""

from contextlib import ExitStack, closing

import pytest
from harness import CORPUS, Display, Program, Relay, Server


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Gives each test its own settings, keys and caches, and keeps it off the user's screen and speakers."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for kind in ("config", "cache", "data", "state"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(folder / kind))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def own():
    """own(thing) returns the thing, and closes it when the test ends, newest first."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def start_server(own):
    """start_server(map, *arguments) returns a server that is listening on a free loopback port."""

    def start(map_name="outpost", *args, env=None):
        server = own(Server(map_name, args, env))
        server.await_listening()
        return server

    return start


@pytest.fixture
def start_client(own):
    """start_client(server or relay, *arguments) returns a client that has joined, unless `join` is false."""

    def start(host, *args, headless=True, size="320x180", join=True, env=None):
        mode = ["--headless"] if headless else []
        client = own(Program("welkin", ["connect", host.address, "--size", size, *mode, *args], env))
        if join:
            client.expect("joined ")
        return client

    return start


@pytest.fixture
def relay(own):
    """relay(server, loss=, delay=, seed=) returns a bad link that clients can join in the server's place."""
    return lambda server, **link: own(Relay(server, **link))


@pytest.fixture
def xvfb(own):
    return own(Display())


@pytest.fixture
def corpus():
    if not CORPUS.is_dir():
        pytest.skip(f"no corpus of real files at {CORPUS}")
    return CORPUS
