"""Outpost's heightmap: two plateaus with ramps, a river with fords between them, and mountains all round."""

from pathlib import Path

import numpy as np
from picture import Array, smoothstep, tiling_noise
from PIL import Image

# These agree with the env_terrain in outpost.map. Places are measured from the middle of the terrain.
VERTICES, HALF, BLACK, WHITE = 257, 4096, -128, 1408
PLATEAU_LEVEL, LOWLAND_LEVEL, FORD_LEVEL, RIVER_BED = 128, 0, -48, -120
PLATEAU, PLATEAU_RADIUS = -1862, 1400
RAMP_BEARINGS = (45, -12, 102)
FORD_DISTANCE = 1900


def mirrored_noise(seed: int, roughness: float) -> Array:
    """From about -1 to 1, and the same for both teams."""
    noise = tiling_noise(VERTICES, seed, roughness)
    both = noise + noise[::-1, ::-1]
    return np.asarray((both - both.mean()) / both.std() / 2)


def plateau_share(x: Array, y: Array) -> Array:
    """1 on the south-western plateau and 0 off it. Its edge is a cliff, except at the ramps."""
    east, north = x - PLATEAU, y - PLATEAU
    ramp = np.zeros_like(x)
    for bearing in np.radians(RAMP_BEARINGS):
        aside = np.abs(north * np.cos(bearing) - east * np.sin(bearing))
        ramp = np.maximum(ramp, smoothstep(330, 170, aside) * (east * np.cos(bearing) + north * np.sin(bearing) > 0))
    beyond = np.hypot(east, north) - PLATEAU_RADIUS - 70 * mirrored_noise(5, 1.7) * (1 - ramp)
    return smoothstep(1, 0, np.asarray(beyond / (80 + 480 * ramp**2)))


def heights() -> Array:
    """In world units, north at the top."""
    x, y = np.meshgrid(np.linspace(-HALF, HALF, VERTICES), np.linspace(HALF, -HALF, VERTICES))
    across, along = (x + y) / np.sqrt(2), (x - y) / np.sqrt(2)
    from_river = np.abs(across - 260 * np.sin(along / 620) ** 3)
    height = LOWLAND_LEVEL + (20 + 40 * mirrored_noise(1, 2.3)) * smoothstep(250, 900, from_river)
    height += (PLATEAU_LEVEL - height) * np.maximum(plateau_share(x, y), plateau_share(-x, -y))

    ford = smoothstep(420, 200, np.abs(np.abs(along) - FORD_DISTANCE))
    bed = RIVER_BED + (FORD_LEVEL - RIVER_BED) * ford
    height += (bed - height) * smoothstep(400, 110, from_river + 35 * mirrored_noise(2, 1.8))

    rim = smoothstep(3350, 4050, np.asarray((x**6 + y**6) ** (1 / 6) + 130 * mirrored_noise(3, 2.0)))
    ridges = 1 - np.abs(2 * tiling_noise(VERTICES, 4, 1.9) - 1)
    return np.asarray(height + rim * (380 + 700 * ridges**2.5 + 70 * tiling_noise(VERTICES, 6, 1.2)))


def write(folder: Path) -> None:
    levels = np.clip((heights() - BLACK) / (WHITE - BLACK), 0, 1) * 65535
    Image.fromarray(levels.round().astype(np.int32)).save(folder / "outpost/heights.png", optimize=True)
