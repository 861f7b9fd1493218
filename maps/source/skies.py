"""Six-face skies. Each colour is a function of direction alone, so the faces meet with no seam."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from picture import Array, Colour, mix, sample, save, smoothstep, tiling_noise

SIZE = 256


@dataclass
class Sky:
    zenith: Colour
    horizon: Colour
    cloud: Colour
    cloud_shade: Colour
    sunlight: Colour
    sun_height: float


SKIES = {
    "day": Sky((0.13, 0.34, 0.72), (0.72, 0.84, 0.92), (1, 1, 1), (0.66, 0.72, 0.83), (1, 0.96, 0.85), 1.0),
    "dusk": Sky((0.07, 0.07, 0.24), (0.95, 0.50, 0.28), (0.98, 0.58, 0.50), (0.24, 0.16, 0.32), (1, 0.7, 0.35), 0.2),
}


def shade(sky: Sky, direction: Array) -> Array:
    x, y, z = np.moveaxis(direction, -1, 0)
    up = np.maximum(z, 0)
    colour = mix(sky.horizon, sky.zenith, 1 - np.exp(-3.5 * up))
    sun = np.array([-0.7071, -0.7071, sky.sun_height])
    towards_sun = np.maximum(direction @ (sun / np.linalg.norm(sun)), 0)
    colour += np.multiply.outer(0.3 * towards_sun**24 + smoothstep(0.9985, 0.9993, towards_sun), sky.sunlight)
    density = sample(tiling_noise(512, 7, 1.6), 130 * x / (up + 0.25), 130 * y / (up + 0.25))
    cloud = mix(sky.cloud, sky.cloud_shade, smoothstep(0.58, 0.85, density))
    return mix(colour, cloud, 0.9 * smoothstep(0.5, 0.64, density) * smoothstep(0.0, 0.2, up))


def write(maps: Path) -> None:
    s, t = np.meshgrid(np.linspace(-1, 1, SIZE), np.linspace(1, -1, SIZE))
    one = np.ones_like(s)
    faces = {
        "rt": (one, -s, t),
        "lf": (-one, s, t),
        "bk": (s, one, t),
        "ft": (-s, -one, t),
        "up": (-t, -s, one),
        "dn": (t, -s, -one),
    }
    for name, sky in SKIES.items():
        for face, axes in faces.items():
            direction = np.stack(axes, axis=-1)
            direction /= np.linalg.norm(direction, axis=-1, keepdims=True)
            save(maps / "gfx" / "env" / f"{name}_{face}.png", shade(sky, direction))
