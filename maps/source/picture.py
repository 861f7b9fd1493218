"""Noise and colour helpers for the art generators. Colours are RGB from 0 to 1."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array: TypeAlias = NDArray[Any]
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


def save_photo(path: Path, pixels: Array) -> None:
    """JPEG, for large pictures with no alpha."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8)).save(path, quality=94, subsampling=0)


def grid(size: int) -> tuple[Array, Array]:
    """The x and y of each texel's centre, from 0 to 1 with y running down."""
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    return x, y


def tint(shade: Array, colour: Colour = (1, 1, 1)) -> Array:
    return np.asarray(shade[..., None] * np.asarray(colour))


def blur(image: Array, texels: float) -> Array:
    """A Gaussian blur of a square that repeats."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(len(image), 1.0), np.fft.fftfreq(len(image), 1.0)))
    return np.asarray(np.fft.ifft2(np.fft.fft2(image) * np.exp(-2 * (np.pi * texels * frequency) ** 2)).real)


def grain(size: int, seed: int, texels: float) -> Array:
    """Repeating noise with a mean of 0 and a deviation of 1, whose blobs are about this many texels across."""
    noise = blur(np.random.default_rng(seed).normal(size=(size, size)), texels)
    return np.asarray((noise - noise.mean()) / noise.std())


def emboss(height: Array) -> Array:
    """How much more light a relief catches from the top left than a flat surface would."""
    return np.asarray(np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1)))


def cells(size: int, seed: int, count: int, wobble: float = 0.0) -> tuple[Array, Array, Array]:
    """Repeating Voronoi cells: the distance to the cell's centre, to its edge, and a random number for each cell."""
    rng = np.random.default_rng(seed)
    x, y = grid(size)
    x, y = x + wobble * grain(size, seed + 1, size / 50), y + wobble * grain(size, seed + 2, size / 50)
    nearest, second, tone = np.full_like(x, 9), np.full_like(x, 9), np.zeros_like(x)
    for centre_x, centre_y, value in rng.random((count, 3)):
        distance = np.hypot((x - centre_x + 0.5) % 1 - 0.5, (y - centre_y + 0.5) % 1 - 0.5) * count**0.5
        tone = np.where(distance < nearest, value, tone)
        nearest, second = np.minimum(nearest, distance), np.minimum(second, np.maximum(nearest, distance))
    return nearest, second - nearest, tone


def inside(x: Array, y: Array, box: tuple[float, float, float, float], softness: float = 0.008) -> Array:
    """1 within the box (left, top, right, bottom) and 0 outside."""
    depth = np.minimum(np.minimum(x - box[0], box[2] - x), np.minimum(y - box[1], box[3] - y))
    return smoothstep(-softness, softness, depth)
