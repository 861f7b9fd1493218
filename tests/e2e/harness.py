"""Drives Welkin's programs as a user would: through their arguments, consoles and sockets."""

import heapq
import itertools
import json
import math
import os
import queue
import random
import re
import selectors
import shutil
import socket
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("WELKIN_BIN", ROOT / "build" / "bin"))
CORPUS = ROOT.parent / "shared" / "corpus"
DEADLINE = 120  # Seconds. Only a failing test waits this long, so it can allow for sanitizers on a busy machine.
# Sanitizers reserve terabytes.
MEMORY_CAP = [] if os.environ.get("WELKIN_SANITIZE") else [shutil.which("prlimit"), f"--data={4 << 30}"]
SANITIZER_REPORT = re.compile(r"ERROR: \w+Sanitizer|WARNING: ThreadSanitizer|: runtime error: ")


def wait_until(condition, what="the condition", timeout=DEADLINE):
    """Polls until the condition gives something true, and returns that."""
    give_up = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < give_up, f"timed out waiting for {what}"
        time.sleep(0.02)
    return result


def welkin(*args, status=0, **options):
    """Runs a `welkin` subcommand under caps on time and memory, and checks its exit status unless that is None."""
    done = subprocess.run(
        [*MEMORY_CAP, BIN / "welkin", *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        stdin=subprocess.DEVNULL,
        timeout=DEADLINE,
        check=False,
        **options,
    )
    assert not SANITIZER_REPORT.search(done.stderr), done.stderr
    assert status in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def read_image(path):
    """Returns a picture as rows of RGB integers, signed so that pictures can be subtracted."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=int)


def ground_distance(a, b):
    return math.dist(a[:2], b[:2])


def map_entity(classname, *brushes, **keys):
    """Returns the .map text of one entity."""
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in {"classname": classname, **keys}.items())
    return "{\n" + pairs + "".join(brushes) + "}\n"


def map_box(low, high, texture="concrete"):
    """Returns the .map text of an axis-aligned brush."""
    faces = ""
    for axis in range(3):
        for corner, order in ((low, (1, 2)), (high, (2, 1))):
            steps = [[c + (i == (axis + turn) % 3) for i, c in enumerate(corner)] for turn in order]
            faces += " ".join("( {} {} {} )".format(*point) for point in (corner, *steps))
            faces += f" {texture} 0 0 0 1 1\n"
    return "{\n" + faces + "}\n"


class Program:
    """A running server or client. `log` is all that it has written to standard error."""

    def __init__(self, name, args, env=None):
        self.log = ""
        self._lines = queue.Queue()
        self.process = subprocess.Popen(
            [BIN / name, *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, **(env or {})},
        )
        self._readers = [threading.Thread(target=read, daemon=True) for read in (self._read_output, self._read_log)]
        for reader in self._readers:
            reader.start()

    def _read_output(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def _read_log(self):
        for line in self.process.stderr:
            self.log += line

    def expect(self, pattern):
        """Skips standard output up to a line that starts with the pattern, and returns the match."""
        while True:
            try:
                line = self._lines.get(timeout=DEADLINE)
            except queue.Empty:
                raise AssertionError(f"timed out waiting for {pattern!r}\n{self.log}") from None
            assert line is not None, f"exit {self.wait()} while waiting for {pattern!r}\n{self.log}"
            if match := re.match(pattern, line):
                return match

    def expect_log(self, pattern):
        return wait_until(lambda: re.search(pattern, self.log), f"{pattern!r} in the log")

    def send(self, command):
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()

    def ask(self, command):
        """Runs a console command and returns its JSON answer."""
        self.send(command)
        return json.loads(self.expect(r"[\[{].*|null$").group())

    def entities(self, classname=""):
        return self.ask(f"entities {classname}")

    def entity(self, classname="", **wanted):
        """Returns the first entity with these field values, or None."""
        return next((e for e in self.entities(classname) if wanted.items() <= e.items()), None)

    def screenshot(self, path):
        self.ask(f'screenshot "{path}"')
        return read_image(path)

    def wait(self):
        """Waits for the program to end, and returns its exit status."""
        status = self.process.wait(DEADLINE)
        for reader in self._readers:
            reader.join(DEADLINE)
        return status

    def quit(self):
        self.send("quit")
        assert self.wait() == 0, self.log

    def kill(self):
        self.process.kill()
        self.wait()

    def close(self):
        """Ends the program, cleanly if it can so that leaks are reported, and fails on a sanitizer's report."""
        try:
            if self.process.poll() is None and not self.process.stdin.closed:
                self.send("quit")
                self.wait()
        except BrokenPipeError:
            pass  # It ended by itself meanwhile.
        finally:
            self.kill()
        print(f"--- {self.process.args}\n{self.log}")  # pytest shows this when the test fails.
        assert not SANITIZER_REPORT.search(self.log)


class Server(Program):
    def __init__(self, map_name, args, env=None):
        super().__init__("welkin-server", [map_name, "--bind", "127.0.0.1", "--port", 0, *args], env)
        self.port = None

    def await_listening(self):
        self.port = int(self.expect(r"listening on .*:(\d+)").group(1))

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"


class Relay:
    """A bad link to a server on loopback. `loss` (0 to 1) and `delay` (seconds) apply each way and may be changed."""

    def __init__(self, server, loss=0.0, delay=0.0, seed=1):
        self.loss, self.delay = loss, delay
        self.dropped = self.forwarded = self.largest = 0
        self._server = ("127.0.0.1", server.port)
        self._random = random.Random(seed)
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None)
        self._upstream = {}
        self._in_flight = []
        self._order = itertools.count()
        self._stop = threading.Event()
        self.port = self._front.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _open(self, client):
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.bind(("127.0.0.1", 0))
        self._selector.register(opened, selectors.EVENT_READ, client)
        return opened

    def _receive(self, source, client):
        data, sender = source.recvfrom(65536)
        self.largest = max(self.largest, len(data))
        if self._random.random() < self.loss:
            self.dropped += 1
            return
        if client is None and sender not in self._upstream:
            self._upstream[sender] = self._open(sender)
        route = (self._front, client) if client else (self._upstream[sender], self._server)
        heapq.heappush(self._in_flight, (time.monotonic() + self.delay, next(self._order), data, *route))

    def _run(self):
        while not self._stop.is_set():
            pause = self._in_flight[0][0] - time.monotonic() if self._in_flight else 0.05
            for key, _ in self._selector.select(pause):
                self._receive(key.fileobj, key.data)
            while self._in_flight and self._in_flight[0][0] <= time.monotonic():
                _, _, data, through, destination = heapq.heappop(self._in_flight)
                through.sendto(data, destination)
                self.forwarded += 1

    def close(self):
        self._stop.set()
        self._thread.join()
        for opened in (self._front, *self._upstream.values()):
            opened.close()
        self._selector.close()


class Display:
    """An X server of the test's own. Pass `env` to the programs that should open on it."""

    def __init__(self, size="1280x720"):
        self._process = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{size}x24"],
            stdout=subprocess.PIPE,
            text=True,
        )
        number = self._process.stdout.readline().strip()
        assert number, "Xvfb did not start"
        # The libraries that SDL loads for a window leak at exit.
        self.env = {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "ASAN_OPTIONS": "detect_leaks=0"}

    def xdotool(self, *args):
        """Sends real input events, or asks about windows. Returns what xdotool printed."""
        command = ["xdotool", *map(str, args)]
        return subprocess.check_output(command, env={**os.environ, **self.env}, text=True, timeout=DEADLINE).strip()

    def close(self):
        self._process.terminate()
        self._process.communicate(timeout=DEADLINE)
