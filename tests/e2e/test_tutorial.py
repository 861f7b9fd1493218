"""Follows docs/tutorial.md, block by block."""

import re
import shlex
from pathlib import Path

from harness import ROOT, wait_until, welkin

# The paragraph before a block, the block's language, and its text.
STEP = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)


def floater(program):
    return program.entity("prop_floater", targetname="floater")


class Reader:
    def __init__(self, start_server, start_client, monkeypatch):
        self.start_server, self.start_client, self.monkeypatch = start_server, start_client, monkeypatch
        self.server, self.clients, self.firings, self.tests_passed = None, [], 0, 0

    def run(self, line, elsewhere):
        program, *args = shlex.split(line)
        if program == "cd":
            self.monkeypatch.chdir(args[0])
        elif program == "welkin-server":
            self.server = self.start_server(*args)
        elif args[0] == "connect":
            with self.monkeypatch.context() as terminal:
                terminal.chdir(elsewhere)
                self.clients = [self.start_client(self.server, *args[2:]) for _ in range(2)]
        else:
            output = welkin(*args).stdout
            assert args[0] != "check" or output == ""
            self.tests_passed += output.count("ok   ")

    def type_into_server(self, line, picture):
        self.server.ask(line)
        self.firings += 1
        for client in self.clients:
            wait_until(lambda c=client: floater(c)["moving"] == (self.firings % 2 == 0), "the floater to switch")
            client.screenshot(picture)
            assert any((client.ask(f"pick {x} 70") or {}).get("targetname") == "floater" for x in range(40, 140, 2))

    def write(self, path, text):
        reloads = self.server and path.parts[0] == "server"
        with path.open("a") as file:
            file.write(text)
        if reloads:
            self.server.expect_log("reloaded mod hover")
            assert not floater(self.server)["moving"]


def test_the_tutorial_works_as_written(start_server, start_client, monkeypatch, tmp_path, home):
    monkeypatch.chdir(tmp_path)
    reader = Reader(start_server, start_client, monkeypatch)
    for lead, language, text in STEP.findall((ROOT / "docs/tutorial.md").read_text()):
        if language == "sh":
            for line in text.splitlines():
                reader.run(line, home)
        elif language == "console":
            reader.type_into_server(text.strip(), tmp_path / "seen.png")
        else:
            reader.write(Path(re.search(r"`(\w+/\w+\.\w+)`", lead).group(1)), text)
    assert (reader.firings, len(reader.clients), reader.tests_passed) == (2, 2, 5)
    assert reader.server.ask("mod") == {"name": "hover", "loads": 2, "errors": 0}
