"""Sound effects and loops, synthesised from noise and sine waves into mono WAV files."""

import wave
from pathlib import Path

import numpy as np
from picture import Array

RATE = 22050


def clock(seconds: float) -> Array:
    return np.asarray(np.arange(round(seconds * RATE)) / RATE)


def hiss(t: Array, low: float, high: float, seed: int = 0) -> Array:
    """Noise between two frequencies, with a deviation of 1. It loops with no click."""
    frequency = np.fft.rfftfreq(len(t), 1 / RATE) + 1e-3
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(t)))
    noise = np.fft.irfft(spectrum / (1 + (low / frequency) ** 2) / (1 + (frequency / high) ** 2), len(t))
    return np.asarray(noise / noise.std())


def tone(frequency: Array, growl: float = 0) -> Array:
    """A wave that follows a changing pitch. Growl adds overtones."""
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    return np.asarray(np.sin(phase + growl * np.sin(2 * phase)))


def decay(t: Array, seconds: float, start: float = 0) -> Array:
    return np.asarray(np.clip((t - start) * 1000, 0, 1) * np.exp(-np.maximum(t - start, 0) / seconds))


def glide(t: Array, start: float, end: float, seconds: float) -> Array:
    return np.asarray(end + (start - end) * np.exp(-t / seconds))


def blast(seconds: float, pitch: float) -> Array:
    t = clock(seconds)
    boom = 1.6 * tone(glide(t, 3 * pitch, pitch, 0.05)) * decay(t, seconds / 7)
    roar = hiss(t, pitch, 6 * pitch, 1) * decay(t, seconds / 5) + 0.7 * hiss(t, 600, 3500, 2) * decay(t, seconds / 22)
    debris = 0.3 * hiss(t, 900, 3000, 3) * np.maximum(hiss(t, 8, 40, 4) - 0.8, 0) * decay(t, seconds / 4)
    return np.tanh(0.9 * (boom + roar + debris))


def chime(pitches: tuple[float, ...], gap: float, ring: float, growl: float = 0.3) -> Array:
    t = clock(gap * len(pitches) + 4 * ring)
    notes = [tone(np.full_like(t, pitch), growl) * decay(t, ring, i * gap) for i, pitch in enumerate(pitches)]
    return np.asarray(np.sum(notes, axis=0))


def knock(seconds: float, pitch: float, brightness: float) -> Array:
    t = clock(seconds)
    thud = tone(glide(t, 2 * pitch, pitch, 0.015)) * decay(t, seconds / 5)
    return thud + 0.5 * hiss(t, brightness / 4, brightness) * decay(t, seconds / 8)


def laser() -> Array:
    t = clock(0.45)
    return (tone(glide(t, 2300, 210, 0.07), 0.9) + 0.6 * tone(glide(t, 2420, 105, 0.09))) * decay(t, 0.11)


def motor(seconds: float, pitch: float, grit: float) -> Array:
    t = clock(seconds)
    whine = tone(glide(t, pitch * 0.6, pitch, 0.12), 1.6) * (0.8 + 0.2 * np.sin(2 * np.pi * 27 * t))
    return np.asarray((whine + grit * hiss(t, 4 * pitch, 14 * pitch)) * np.sin(np.pi * t / seconds) ** 0.6)


def teleport() -> Array:
    t = clock(0.9)
    shimmer = np.sum([tone(glide(t, pitch, 4 * pitch, 0.5)) for pitch in (220, 331, 447)], axis=0)
    return np.asarray((shimmer + hiss(t, 2000, 6000) * t) * np.sin(np.pi * (t / 0.9) ** 0.6) ** 2)


def wind() -> Array:
    t = clock(8)
    gusts = [np.clip(0.6 + 0.3 * hiss(t, 0.1, 0.3, seed), 0.1, 2) for seed in (5, 6)]
    return hiss(t, 70, 260, 7) * gusts[0] + 0.3 * hiss(t, 500, 750, 8) * gusts[1] ** 2


def hum() -> Array:
    t = clock(2)  # Every pitch fits a whole number of waves into it.
    partials = ((55, 1), (110, 0.7), (110.5, 0.4), (165, 0.3), (330, 0.12))
    return np.asarray(
        np.sum([gain * np.sin(2 * np.pi * pitch * t) for pitch, gain in partials], 0) + 0.1 * hiss(t, 200, 700)
    )


def save(path: Path, samples: Array, peak: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples / abs(samples).max() * peak * 32767).astype("<i2").tobytes())


def write(maps: Path) -> None:
    effects = {
        "bullet": (np.tanh(2 * knock(0.22, 130, 4200)), 0.6),
        "laser": (laser(), 0.5),
        "shell": (blast(0.7, 70), 0.8),
        "tool": (motor(0.5, 240, 0.5), 0.3),
        "blast_small": (blast(1.0, 58), 0.8),
        "blast_large": (blast(2.4, 36), 0.95),
        "notice": (chime((659, 988), 0.11, 0.14), 0.4),
        "alert": (chime((740, 554, 740, 554), 0.17, 0.09, 1.1), 0.5),
        "select": (chime((1175,), 0.02, 0.03), 0.3),
        "order": (chime((784, 1047), 0.05, 0.03), 0.3),
        "step": (knock(0.14, 70, 1100), 0.25),
        "door": (motor(1.0, 85, 0.35), 0.45),
        "door_stop": (knock(0.4, 60, 1500), 0.6),
        "button": (chime((1320, 880), 0.04, 0.018, 1.5), 0.4),
        "teleport": (teleport(), 0.5),
        "break": (blast(0.6, 190), 0.7),
    }
    for name, (samples, peak) in effects.items():
        fade_out = np.minimum(np.arange(len(samples))[::-1] / (0.03 * RATE), 1)
        save(maps / f"sounds/{name}.wav", samples * fade_out, peak)
    save(maps / "sounds/wind.wav", wind(), 0.5)
    save(maps / "sounds/hum.wav", hum(), 0.35)
