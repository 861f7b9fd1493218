"""Noise and colour helpers for the art generators. Colours are RGB from 0 to 1."""

from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array: TypeAlias = NDArray[np.float64]
Colour: TypeAlias = Array | tuple[float, ...]


def tiling_noise(size: int, seed: int, roughness: float = 1.5) -> Array:
    """A square of noise from 0 to 1 that repeats with no seam. Lower roughness gives finer grain."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(size, 1.0), np.fft.fftfreq(size, 1.0)))
    frequency[0, 0] = 1
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size)))
    noise: Array = np.fft.ifft2(spectrum / frequency**roughness).real
    return np.asarray((noise - noise.min()) / np.ptp(noise))


def sample(image: Array, x: Array, y: Array) -> Array:
    """Reads a square image between its texels, repeating it."""
    size = len(image)
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = x - left, y - top
    rows = [
        image[r % size, left % size] * (1 - across) + image[r % size, (left + 1) % size] * across
        for r in (top, top + 1)
    ]
    return np.asarray(rows[0] * (1 - down) + rows[1] * down)


def smoothstep(low: float, high: float, value: Array) -> Array:
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(a: Colour, b: Colour, amount: Array) -> Array:
    return np.asarray(np.asarray(a) * (1 - amount[..., None]) + np.asarray(b) * amount[..., None])


def save(path: Path, pixels: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8)).save(path, optimize=True)
