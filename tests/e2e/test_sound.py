"""What reaches the speakers, recorded by SDL's disk driver."""

import shutil
import wave

import numpy as np
import pytest
from harness import ROOT, map_box, map_entity, wait_until

RATE = 44100


def room_with(tmp_path, sound, **keys):
    """The sound is on the player's left."""
    path = tmp_path / "room.map"
    path.write_text(
        map_entity("worldspawn", map_box((-512, -512, -16), (512, 512, 0)))
        + map_entity("info_player_start", origin="0 0 40", angle=0)
        + map_entity("ambient_generic", origin="0 200 64", message=sound, radius=2000, **keys)
    )
    return path


def write_tone(path):
    if path.suffix == ".ogg":
        shutil.copy(ROOT / "tests/fuzz/cases/sound/440hz.ogg", path)
        return
    with wave.open(str(path), "w") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(22050) * 2 * np.pi * 440 / 22050) * 20000).astype("<i2").tobytes())


@pytest.mark.parametrize(("name", "pitch"), [("tone.wav", 100), ("tone.ogg", 100), ("tone.wav", 150)])
def test_a_loop_is_heard_at_its_pitch_on_its_side(start_server, start_client, xvfb, tmp_path, name, pitch):
    write_tone(tmp_path / name)
    recording = tmp_path / "speakers.raw"
    env = {**xvfb.env, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording)}
    start_client(start_server(room_with(tmp_path, name, pitch=pitch)), "--game", tmp_path, headless=False, env=env)

    def last_second():
        frames = np.frombuffer(recording.read_bytes(), "<i4") if recording.exists() else []
        heard = np.trim_zeros(frames, "f")[-RATE:]
        return len(heard) == RATE and [heard.view("<i2").reshape(-1, 2).T.astype(float)]

    ((left, right),) = wait_until(last_second, "a second of sound")
    assert left.std() > 3 * right.std() > 0
    assert abs(np.abs(np.fft.rfft(left)).argmax() - 440 * pitch / 100) <= 3


def test_a_bad_file_costs_one_warning(start_server, start_client, xvfb, tmp_path):
    (tmp_path / "tone.wav").write_bytes(b"RIFF\0\0\0\0WAVEjunk")
    client = start_client(
        start_server(room_with(tmp_path, "tone.wav")), "--game", tmp_path, headless=False, env=xvfb.env
    )
    client.expect_log("tone.wav: warning: not a WAV")
    start = client.ask("stats")["frames"]
    wait_until(lambda: client.ask("stats")["frames"] > start + 5)
    assert client.log.count("not a WAV") == 1


def test_no_audio_device_is_no_error(start_server, start_client, xvfb, tmp_path):
    env = {**xvfb.env, "SDL_AUDIODRIVER": "absent"}
    client = start_client(start_server(room_with(tmp_path, "sounds/hum.wav")), headless=False, env=env)
    client.expect_log("no audio device")
    client.quit()
    assert "error" not in client.log
