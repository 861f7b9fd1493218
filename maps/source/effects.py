"""Sprites for particles, beams and markers. Most are white, for the game to tint."""

from pathlib import Path

import numpy as np
from picture import Array, emboss, grain, grid, mix, save, smoothstep, tint

SIZE = 128


def white(alpha: Array) -> Array:
    return np.dstack([np.ones((*alpha.shape, 3)), alpha])


def write(maps: Path) -> None:
    x, y = (2 * axis - 1 for axis in grid(SIZE))
    reach = np.hypot(x, y)
    fade = 1 - smoothstep(0.6, 0.98, reach)
    billow = 0.09 * grain(SIZE, 1, 7) + 0.04 * grain(SIZE, 2, 3)
    puff = (1 - smoothstep(0.2, 0.85, reach + billow)) * fade
    heat = np.clip(1.15 - 1.4 * reach + 1.6 * billow, 0, 1)
    flame = mix(mix((0.75, 0.14, 0.03), (1, 0.58, 0.1), smoothstep(0.1, 0.5, heat)), (1, 0.97, 0.78), heat**2.5)
    rays = np.exp(-28 * np.minimum(abs(x), abs(y)) - 2 * reach)
    sprites = {
        "glow": white((0.6 * np.exp(-5 * reach**2) + 0.4 * np.exp(-30 * reach**2)) * fade),
        "spark": white((np.exp(-22 * reach**2) + rays) * fade),
        "smoke": np.dstack([tint(0.88 + 3 * emboss(billow) - 0.1 * y), puff]),
        "fire": np.dstack([flame, smoothstep(0, 0.6, puff)]),
        "beam": white((0.45 * np.exp(-5 * y**2) + 0.55 * np.exp(-40 * y**2)) * (1 - y**4)),
        "ring": white(smoothstep(0.45, 0.9, reach) ** 3 * (1 - smoothstep(0.9, 0.98, reach))),
        "select": white(1 - smoothstep(0.02, 0.045, abs(reach - 0.92))),
    }
    for name, pixels in sprites.items():
        save(maps / f"sprites/{name}.png", pixels)
