"""The colony's built surfaces: the maps of the models' paints, and brush textures in the same colours."""

from pathlib import Path

import numpy as np
from picture import Array, blur, emboss, grain, grid, inside, mix, save, smoothstep, tint

SIZE = 256
HULL, STEEL, DARK = (0.93, 0.91, 0.87), (0.55, 0.59, 0.65), (0.27, 0.30, 0.35)
AMBER, CYAN, LAMP = (1.0, 0.71, 0.22), (0.35, 0.91, 1.0), (1.0, 0.85, 0.56)


def tiles(across: int, down: int, size: int = SIZE) -> tuple[Array, Array, Array]:
    """The x and y within each tile of a grid, and a random number for each tile."""
    x, y = grid(size)
    dice = np.random.default_rng(across + 7 * down).permutation(across * down).reshape(down, across)
    return x * across % 1, y * down % 1, dice[(y * down).astype(int), (x * across).astype(int)] / dice.size


def bolts(x: Array, y: Array, inset: float, radius: float) -> Array:
    return 1 - smoothstep(radius * 0.6, radius * 1.2, np.hypot(0.5 - abs(x - 0.5) - inset, 0.5 - abs(y - 0.5) - inset))


def relief(height: Array, seed: int) -> Array:
    """The shade of a worn relief: bright top edges, dirt in the grooves."""
    size = len(height)
    dirt = np.clip(blur(height, 2.5) - height, 0, 1)
    wear = 0.012 * grain(size, seed, 9) + 0.008 * grain(size, seed + 1, 0.8)
    return np.asarray(0.93 + 0.2 * emboss(height) - 0.62 * dirt + wear)


def plates(count: int) -> Array:
    x, y, dice = tiles(count, count)
    seam = 0.007 * count
    height = inside(x, y, (seam, seam, 1 - seam, 1 - seam), seam * 0.7)
    height -= 0.4 * bolts(x, y, 0.13, 0.028) * (dice < 0.45)
    height -= 0.25 * inside(x, y, (0.26, 0.3, 0.74, 0.7)) * (dice > 0.86)
    height -= (
        0.45 * inside(x, y * 8 % 1, (0.55, 0.3, 0.85, 0.7), 0.03) * (abs(y - 0.69) < 0.19) * (abs(dice - 0.6) < 0.05)
    )
    return relief(height, count) * (1.05 - 0.07 * (dice * 5 % 1) - 0.09 * y**2)


def team() -> Array:
    """Alpha lets the team's colour through; what is left darkens the seams and lightens the edges."""
    shade = plates(4) - 0.95
    return np.dstack([tint(np.clip(0.55 + 4 * shade, 0, 1)), np.clip(np.abs(shade) * 1.3, 0, 0.8)])


def vent() -> Array:
    x, y, _ = tiles(4, 4)
    slats = smoothstep(0.1, 0.75, y * 4 % 1) * (1 - smoothstep(0.85, 1, y * 4 % 1))
    frame = 1 - inside(x, y, (0.05, -1, 0.95, 2))
    return tint(0.35 + 0.95 * np.maximum(slats, 0.7 * frame), DARK)


def hazard(stripes: int) -> Array:
    x, y = grid(SIZE)
    stripe = smoothstep(-0.15, 0.15, np.sin(2 * np.pi * stripes * (x + y)))
    return tint(0.96 + 0.03 * grain(SIZE, 5, 3) + 0.02 * grain(SIZE, 6, 0.7), mix((0.17, 0.18, 0.21), AMBER, stripe))


def windows() -> tuple[Array, Array]:
    x, y, dice = tiles(4, 4)
    pane = inside(x, y, (0.1, 0.2, 0.9, 0.8), 0.02)
    glow = tint(pane * (0.4 + 0.55 * y) * np.where(dice < 0.14, 0.3, 1 - 0.2 * dice), LAMP)
    return mix(DARK, (0.2, 0.17, 0.12), pane), glow


def crystal() -> Array:
    x, y = grid(SIZE // 2)
    edges = smoothstep(0.3, 0.5, abs(x - 0.5))
    body = mix((0.42, 0.90, 1.0), (0.16, 0.26, 0.85), smoothstep(0, 1, y + 0.08 * grain(SIZE // 2, 8, 6)))
    return mix(body, (0.85, 1, 1), 0.45 * edges * (1.1 - y))


def leaf() -> Array:
    x, y = grid(SIZE // 2)
    return tint(1 - 0.16 * y - 0.05 * smoothstep(0, 1, np.sin(2 * np.pi * 5 * x)) + 0.015 * grain(SIZE // 2, 9, 3))


def concrete() -> Array:
    x, y, dice = tiles(2, 2)
    height = inside(x, y, (0.008, 0.008, 0.992, 0.992), 0.006) - 0.6 * bolts(x, y, 0.16, 0.02)
    pores = 0.018 * grain(SIZE, 11, 0.7) + 0.016 * grain(SIZE, 12, 5)
    return tint(relief(height, 13) + pores - 0.06 * dice, (0.72, 0.71, 0.69))


def deck() -> Array:
    x, y, dice = tiles(2, 2)
    tread_x, tread_y = x * 10 % 1 - 0.5, y * 10 % 1 - 0.5
    lean = np.where((np.floor(x * 10) + np.floor(y * 10)) % 2 == 0, 1, -1)
    tread = 1 - smoothstep(0.25, 0.42, np.hypot((tread_x + lean * tread_y) * 2, (tread_x - lean * tread_y) * 0.6))
    height = inside(x, y, (0.012, 0.012, 0.988, 0.988)) + 0.5 * tread * inside(x, y, (0.1, 0.1, 0.9, 0.9))
    return tint(relief(height - 0.5 * bolts(x, y, 0.055, 0.018), 14) - 0.08 * dice, (0.50, 0.54, 0.60))


def wall() -> Array:
    _, y = grid(SIZE)
    band = (y > 0.56) & (y < 0.62)
    return tint(plates(2), mix(mix(HULL, STEEL, (y > 0.66) * 1.0), AMBER, band * 1.0))


def trim() -> Array:
    x, y, _ = tiles(4, 4)
    height = inside(x, y, (0.02, 0.03, 0.98, 0.97)) - 0.5 * inside(x, y, (0.16, 0.32, 0.84, 0.68), 0.03)
    return tint(relief(height + 0.6 * bolts(x, y, 0.12, 0.035), 15) * 1.25, DARK)


def door() -> Array:
    x, y = grid(SIZE)
    half = abs(x - 0.5)
    leaves = inside(half, y, (0.006, 0.04, 0.455, 0.985), 0.004)
    height = leaves - 0.4 * inside(half, y, (0.08, 0.44, 0.38, 0.74)) - 0.6 * inside(half, y, (0.08, 0.16, 0.38, 0.3))
    colour = mix(mix(DARK, STEEL, leaves), hazard(8), inside(half, y, (0.006, 0.83, 0.455, 0.95), 0.003))
    return tint(relief(height, 16) * 1.1, mix(colour, CYAN, inside(half, y, (0.1, 0.18, 0.36, 0.28))))


def lamp() -> Array:
    x, y, _ = tiles(1, 2, SIZE // 2)
    pane = inside(x, y, (0.08, 0.16, 0.92, 0.84), 0.015)
    return mix(tint(relief(1 - pane, 17), DARK), mix((1, 0.99, 0.94), LAMP, (2 * abs(y - 0.5)) ** 2), pane)


def screen() -> Array:
    x, y = grid(SIZE)
    glass = inside(x, y, (0.05, 0.05, 0.95, 0.95))
    reach = np.hypot(x - 0.32, y - 0.34)
    rings = smoothstep(0.85, 1, np.cos(reach * 2 * np.pi / 0.07)) * (reach < 0.225)
    sweep = (np.arctan2(y - 0.34, x - 0.32) / (2 * np.pi) % 1) ** 4 * (reach < 0.21)
    lengths = np.random.default_rng(18).random(24)
    rows = (
        inside(x, y, (0.62, 0.12, 0.9, 0.56)) * (y * 24 % 1 < 0.4) * (x < 0.68 + 0.22 * lengths[(y * 24).astype(int)])
    )
    bars = inside(x, y, (0.1, 0.64, 0.9, 0.89)) * (x * 24 % 1 < 0.6) * (y > 0.84 - 0.2 * lengths[(x * 24).astype(int)])
    picture = mix(mix((0.03, 0.12, 0.17), CYAN, np.clip(rings + 0.6 * sweep + 0.8 * rows, 0, 1)), AMBER, 0.9 * bars)
    return mix(tint(relief(1 - glass, 19), DARK), picture, glass)


def crate() -> Array:
    x, y = grid(SIZE // 2)
    panel = inside(x, y, (0.12, 0.12, 0.88, 0.88))
    height = 1 - panel * (0.6 + 0.3 * smoothstep(-0.3, 0.3, np.sin(2 * np.pi * 6.5 * x))) + bolts(x, y, 0.06, 0.025)
    return tint(relief(height, 20), mix(np.multiply(DARK, 1.3), AMBER, panel))


def write(maps: Path) -> None:
    frames, glow = windows()
    paints = {"plates": tint(plates(4)), "team": team(), "vent": vent(), "hazard": hazard(4), "windows": frames}
    for name, pixels in {**paints, "windows_glow": glow, "crystal": crystal(), "leaf": leaf()}.items():
        save(maps / f"models/outpost/{name}.png", pixels)
    for draw in (concrete, deck, wall, trim, door, lamp, screen, crate):
        save(maps / f"textures/{draw.__name__}.png", draw())
    save(maps / "textures/hazard.png", hazard(8))
