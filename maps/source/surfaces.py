"""The heightmap, the ground and brush textures, and the sprites."""

from pathlib import Path

import numpy as np
from picture import Array, mix, save, smoothstep, tiling_noise
from PIL import Image

BASES = ((-1536, -1536), (1536, 1536))
BASE_LEVEL = 0.125  # Of the terrain's height.


def heights() -> Array:
    """A valley ringed by hills, 8,192 units a side, which is level around each base."""
    x, y = np.meshgrid(np.linspace(-4096, 4096, 129), np.linspace(4096, -4096, 129))
    rim = smoothstep(2700, 4300, np.asarray((x**4 + y**4) ** 0.25))
    height = 0.3 * tiling_noise(129, 3, 2.3) + rim * (0.1 + 0.6 * tiling_noise(129, 4, 1.9))
    for east, north in BASES:
        height += (BASE_LEVEL - height) * smoothstep(1800, 1000, np.hypot(x - east, y - north))
    return np.asarray(height)


def ground() -> Array:
    grass = mix((0.20, 0.34, 0.13), (0.47, 0.58, 0.24), tiling_noise(256, 11, 0.7))
    soil = mix((0.36, 0.32, 0.19), (0.56, 0.50, 0.31), tiling_noise(256, 12, 0.5))
    return mix(grass, soil, 0.7 * smoothstep(0.5, 0.8, tiling_noise(256, 13, 1.1)))


def panels(seed: int, dark: tuple[float, ...], light: tuple[float, ...], width: int, height: int) -> Array:
    x, y = np.meshgrid(np.arange(128) % width, np.arange(128) % height)
    joint = (x == 0) | (y == 0)
    bevel = (x == 1) | (y == 1)
    bolt = np.isin(x, (5, 6, width - 6, width - 5)) & np.isin(y, (5, 6, height - 6, height - 5))
    relief = 1 - 0.45 * joint + 0.15 * bevel - 0.35 * bolt
    return np.asarray(mix(dark, light, tiling_noise(128, seed, 0.9)) * relief[..., None])


def hazard() -> Array:
    x, y = np.meshgrid(np.arange(64), np.arange(64))
    stripes = mix((0.12, 0.12, 0.13), (0.95, 0.72, 0.12), (x + y) // 16 % 2 * 1.0)
    return np.asarray(stripes * (0.7 + 0.3 * tiling_noise(64, 5, 0.8))[..., None])


def pine() -> Array:
    x, y = np.meshgrid(np.linspace(-0.5, 0.5, 64), np.linspace(0, 1, 128))
    grain = tiling_noise(128, 21, 0.6)[:, :64]
    reach = 0.4 * y + 0.13 * (y * 7 % 1) * np.sqrt(y) + 0.16 * (grain - 0.5)
    needles = (np.abs(x) < reach) & (y < 0.85)
    trunk = (np.abs(x) < 0.05) & (y > 0.8)
    lit = np.clip(0.2 - x + 0.7 * grain - 0.35 * (1 - y * 7 % 1), 0, 1)
    colour = mix(mix((0.04, 0.14, 0.09), (0.26, 0.48, 0.20), lit), (0.28, 0.19, 0.11), trunk * 1.0 * ~needles)
    return np.dstack([colour, needles | trunk])


def crystals() -> Array:
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(1, 0, 64))
    picture = np.dstack([mix((0.1, 0.4, 0.7), (0.1, 0.4, 0.7), x), np.zeros_like(x)])
    for root, lean, length in ((-0.25, -0.7, 0.65), (0.25, 0.6, 0.75), (0, -0.1, 1), (0.2, 0.2, 0.4)):
        across = x - root - lean * y
        inside = np.abs(across) < np.minimum(0.2, length - y)
        facet = mix((0.08, 0.32, 0.68), (0.70, 0.95, 1.0), 0.55 * y / length + 0.4 * (across < 0))
        picture[inside] = np.dstack([facet, np.ones_like(x)])[inside]
    return picture


def write(maps: Path) -> None:
    save(maps / "terrain" / "grass.png", ground())
    Image.fromarray((heights() * 65535 + 0.5).astype(np.uint16)).save(maps / "terrain" / "outpost.png")
    save(maps / "textures" / "concrete.png", panels(1, (0.52, 0.52, 0.50), (0.76, 0.75, 0.71), 128, 64))
    save(maps / "textures" / "deck.png", panels(2, (0.28, 0.31, 0.35), (0.46, 0.49, 0.53), 64, 64))
    save(maps / "textures" / "hazard.png", hazard())
    save(maps / "sprites" / "pine.png", pine())
    save(maps / "sprites" / "crystals.png", crystals())
