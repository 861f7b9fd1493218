"""Making, building, testing and reloading mods, in Lua and in C."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from harness import BIN, DEADLINE, ROOT, wait_until, welkin

# These take C structs or varargs. Lua has its own form of each, or no need of it.
ONLY_IN_C = {"wk_log", "wk_data", "wk_string", "wk_callback_user", "wk_send", "wk_send_to_server", "wk_client_message"}


def new_mod(tmp_path, language):
    folder = tmp_path / "my first mod"
    welkin("new", folder, "--lang", language)
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, timeout=DEADLINE, **options)


def beacon(program):
    return program.entity("prop_beacon")


@pytest.mark.parametrize("language", ["lua", "c"])
def test_a_new_mod_passes_its_tests_and_its_map_is_clean(tmp_path, language):
    mod = new_mod(tmp_path, language)
    assert welkin("test", mod).stdout.endswith("4 passed, 0 failed\n")
    assert welkin("check", "start", "--mod", mod).stdout == ""
    assert "= prop_beacon :" in welkin("fgd", "--mod", mod).stdout


def test_new_leaves_an_existing_folder_alone(tmp_path):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/notes.txt").write_text("mine")
    assert "exists already" in welkin("new", tmp_path / "taken", status=1).stderr
    assert os.listdir(tmp_path / "taken") == ["notes.txt"]
    welkin("new", tmp_path / "other", "--lang", "cobol", status=2)


@pytest.mark.parametrize(("name", "map_name"), [("sky-lua", "skies"), ("sky-c", "skies"), ("ctf", "forts")])
def test_an_example_passes_its_tests(tmp_path, name, map_name):
    assert welkin("check", map_name, "--mod", name).stdout == ""
    mod = shutil.copytree(ROOT / "mods" / name, tmp_path / name, ignore=shutil.ignore_patterns("build"))
    if name == "sky-c":  # It must behave as its twin does.
        shutil.copy(ROOT / "mods/sky-lua/tests/sky.lua", mod / "tests/twin.lua")
    assert welkin("test", mod).stdout.endswith(" passed, 0 failed\n")


@pytest.mark.parametrize("source", ["sky-lua/shared/sky.lua", "sky-c/sky.c"])
def test_the_sky_entity_is_under_forty_lines(source):
    assert len((ROOT / "mods" / source).read_text().splitlines()) < 40


def test_assert_equal_compares_vectors_by_content(tmp_path):
    mod = new_mod(tmp_path, "lua")
    (mod / "tests/beacon.lua").write_text(
        'test("same", function() assert_equal({ at = { 1, 2.0 } }, { at = { 1, 2 } }) end)\n'
        'test("shorter", function() assert_equal({ 1 }, { 1, "2" }) end)\n'
    )
    output = welkin("test", mod, status=1).stdout
    assert 'beacon.lua:2: expected { 1, "2" }, got { 1 }' in output
    assert output.endswith("1 passed, 1 failed\n")


def test_a_flood_of_printing_is_cut_off(tmp_path):
    mod = new_mod(tmp_path, "lua")
    (mod / "server/flood.lua").write_text("for i = 1, 2000 do print(i) wk.warn('again') end")
    lines = welkin("fgd", "--mod", mod).stderr.splitlines()
    assert len(lines) == 1001
    assert "server/flood.lua:1: more than 1000 lines at once" in lines[-1]


def test_failures_are_reported_with_their_lines(tmp_path):
    mod = new_mod(tmp_path, "lua")
    (mod / "tests/beacon.lua").write_text(
        'test("wrong", function() assert_equal(1, 2) end)\n'
        'test("late", function(server) server:wait_until(function() end, 1) end)\n'
        'test("faulty mod", function(server) server:fire("beacon") end)\n'
        'test("fine", function(server) server:step() end)\n'
    )
    edit(mod / "shared/beacon.lua", "wk.switched(use, self.on)", "self.of")
    edit(mod / "shared/beacon.lua", 'wk.on("press",', 'wk.on("pres",')
    done = welkin("test", mod, status=1)
    assert 'shared/beacon.lua:21: no class declares a message "pres"' in done.stderr
    assert "tests/beacon.lua:1: expected 2, got 1" in done.stdout
    assert "tests/beacon.lua:2: waited in vain" in done.stdout
    assert done.stdout.endswith("1 passed, 3 failed\n")
    assert re.search(r"shared/beacon.lua:18: prop_beacon has no field 'of'.*prop_beacon \d+ \"beacon\"", done.stderr)
    assert "no test" in welkin("test", mod, "--only", "absent", status=1).stderr


@pytest.mark.parametrize("language", ["lua", "c"])
def test_saved_code_reloads_with_clients_and_values_kept(tmp_path, start_server, start_client, language):
    mod = new_mod(tmp_path, language)
    welkin("build", mod)
    server = start_server("start", "--mod", mod, "--watch")
    client = start_client(server, *(["--mod", mod] if language == "c" else []))
    server.ask("fire beacon")
    before = wait_until(lambda: not beacon(client)["on"] and beacon(client))

    loads = client.ask("mod")["loads"]
    if language == "lua":
        edit(mod / "shared/beacon.lua", "  wk.float {", '  wk.int { "charge", net = true, init = 7 },\n  wk.float {')
    else:
        edit(mod / "beacon.c", "float speed;", "int charge;\n    float speed;")
        edit(
            mod / "beacon.c",
            "WK_FIELD(beacon, on,",
            'WK_FIELD(beacon, charge, WK_NET, .init = "7"), WK_FIELD(beacon, on,',
        )
        welkin("build", mod)
    wait_until(lambda: (beacon(client) or {}).get("charge") == 7, "the new field to reach the client")
    assert (beacon(client)["id"], beacon(client)["on"]) == (before["id"], False)
    wait_until(lambda: client.ask("mod")["loads"] > loads, "the client's code to reload")

    broken = mod / ("shared/beacon.lua" if language == "lua" else "build/my_first_mod_mod.so")
    broken.write_bytes(broken.read_bytes()[:1000])
    server.expect_log("the old code keeps running")
    client.send("key b")
    wait_until(lambda: beacon(client)["on"], "the old code to answer")
    if language == "lua":
        start_client(server).send("key b")
        wait_until(lambda: not beacon(client)["on"], "a late joiner to get the old code too")


def test_a_faulty_client_script_does_not_end_the_client(tmp_path, start_server, start_client):
    mod = new_mod(tmp_path, "lua")
    (mod / "client/faults.lua").write_text(
        "wk.hooks().update = function() while true do pcall(error) end end\n"
        "wk.hooks().update = function() wk.find('beacon').on = false end\n"
        "wk.hooks().update = function() os.exit(3) end\n"
        "wk.class('prop_model').changed = print\n"
    )
    client = start_client(start_server("start", "--mod", mod))
    for message in (":1: script ran for more than", ":2: cannot set 'on'", ":3: attempt to index a nil value"):
        client.expect_log("client/faults.lua" + message)
    client.send("key b")
    wait_until(lambda: not beacon(client)["on"], "the rest of the mod to work")


def test_a_client_hears_of_changes_and_large_messages(tmp_path, start_server, start_client):
    mod = new_mod(tmp_path, "lua")
    (mod / "shared/post.lua").write_text("""
        local post = wk.class("post", { flags = wk.CLASS_AUTO, scope = wk.SCOPE_GLOBAL, wk.int { "sent", net = true },
          wk.message("parcel", { wk.string { "text" } }),
          wk.command("post", "", function(self)
            self.sent = self.sent + 1
            wk.send("parcel", nil, wk.spawn("prop_beacon", { 0, 0, 64 }), { text = ("x"):rep(65536) })
          end) })
        function post:changed(field) print(field, "is", self[field]) end
        wk.on("parcel", function(entity, data) print(#data.text, "bytes about", entity.classname) end)
    """)
    server = start_server("start", "--mod", mod)
    client = start_client(server, "--mod", mod)
    server.send("post")
    client.expect_log("sent is 1")
    client.expect_log("65536 bytes about prop_beacon")


def test_no_arguments_make_the_api_end_a_program(tmp_path, start_server, start_client):
    mod = new_mod(tmp_path, "lua")
    shutil.copy(ROOT / "tests/e2e/random_calls.lua", mod / "shared")
    server = start_server("start", "--mod", mod)
    client = start_client(server, "--mod", mod)
    wait_until(lambda: client.ask(f'screenshot "{tmp_path}/frame.png"') and "calls done" in client.log, "the client")
    # Each answer is awaited, or rounds would pile up in one tick and share its budget.
    wait_until(lambda: server.send("random_calls") or server.ask("stats") and "calls done" in server.log, "the server")
    assert server.ask("stats")["clients"] == 1


def test_a_server_cannot_make_a_client_load_native_code(tmp_path, start_server, start_client):
    mod = new_mod(tmp_path, "c")
    welkin("build", mod)
    server = start_server("start", "--mod", mod)
    client = start_client(server)
    assert beacon(client)["on"]
    for program, loaded in ((server, True), (client, False)):
        with open(f"/proc/{program.process.pid}/maps") as mapped:
            assert ("welkin-mod" in mapped.read()) == loaded


def test_another_api_version_is_refused_naming_both(tmp_path):
    mod = new_mod(tmp_path, "c")
    edit(
        mod / "beacon.c", "WK_MOD_WITH_CLIENT", "#undef WK_ABI_VERSION\n#define WK_ABI_VERSION 999\nWK_MOD_WITH_CLIENT"
    )
    assert re.search(r"built for API version 999, but this Welkin has version \d", welkin("test", mod, status=1).stdout)
    edit(mod / "mod.ini", "api = ", "api = 99")
    assert re.search(r"mod.ini:3: .* version 99\d+, but .* version \d", welkin("fgd", "--mod", mod, status=1).stderr)


def test_an_install_builds_mods_with_cmake_and_with_pkg_config(tmp_path):
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path / "first place")
    prefix = (tmp_path / "first place").rename(tmp_path / "moved here")
    installed, mod = prefix / "bin/welkin", tmp_path / "a mod"
    run(installed, "new", mod, "--lang", "c")
    assert run(installed, "test", mod).endswith("4 passed, 0 failed\n")
    assert str(ROOT) not in (mod / "build/compile_commands.json").read_text()
    assert (prefix / "share/welkin/sdk/welkin.lua").is_file()

    shutil.rmtree(mod / "build")
    search = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("welkin.pc")).parent)}
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "welkin", env=search))
    run("cc", "-shared", "-fPIC", "-o", mod / "a_mod_mod.so", mod / "beacon.c", *flags)
    assert "prop_beacon" in run(installed, "fgd", "--mod", mod)


def test_the_api_reference_is_current_and_complete():
    reference = (ROOT / "docs/api.md").read_text()
    assert reference == (BIN.parent / "cmake/sdk/api.md").read_text(), "run: cmake --build build --target api-reference"
    for header in (ROOT / "shared/include/welkin").glob("*.h"):
        for name in re.findall(r"^WK_API [^(;]*?(wk_\w+)\(", header.read_text(), re.MULTILINE):
            entry = reference.split(f"#### `{name}`")[1].split("####")[0]
            assert "Lua: " in entry or name in ONLY_IN_C, name
