"""Terrain and water textures. They keep to fine detail: a large feature would show each time they repeat."""

from pathlib import Path

import numpy as np
from picture import Array, blur, cells, emboss, grain, grid, mix, sample, save, smoothstep, tint

SIZE = 512


def specks(seed: int, count: int, texels: float) -> Array:
    """Round dots, 1 at their centres."""
    dots = np.zeros((SIZE, SIZE))
    dots[tuple(np.random.default_rng(seed).integers(SIZE, size=(2, count)))] = 2 * np.pi * texels**2
    return np.clip(blur(dots, texels), 0, 1)


def blades(seed: int) -> Array:
    """Short strokes that lean with a slowly turning wind, lighter at their tips. The mean is 0."""
    rng = np.random.default_rng(seed)
    row, column = rng.integers(SIZE, size=(2, 16000))
    heading = 0.9 + 0.6 * grain(SIZE, seed, 14)[row, column] + rng.normal(0, 0.45, len(row))
    tone, strokes = rng.uniform(0.2, 1, len(row)), np.zeros((SIZE, SIZE))
    for step in range(8):
        at = (row - step * np.sin(heading)).astype(int) % SIZE, (column + step * np.cos(heading)).astype(int) % SIZE
        strokes[at] = tone * (0.3 + step / 8)
    strokes = blur(strokes, 0.55)
    return np.asarray(strokes - strokes.mean())


def turf(seed: int, dark: tuple[float, ...], light: tuple[float, ...], flower: tuple[float, ...]) -> Array:
    clumps = 0.5 + 0.12 * grain(SIZE, seed, 20) + 0.09 * grain(SIZE, seed + 1, 5)
    colour = mix(dark, light, np.clip(clumps + 0.95 * blades(seed + 2), 0, 1.2))
    flowers = smoothstep(0.45, 0.8, specks(seed + 3, 900, 1.0)) * smoothstep(0.6, 1.3, grain(SIZE, seed + 4, 16))
    return mix(colour, flower, 0.85 * flowers)


def sand() -> Array:
    x, y = grid(SIZE)
    ripples = np.sin(2 * np.pi * (7 * x + 17 * y) + 2.2 * grain(SIZE, 20, 22)) * smoothstep(
        -1.5, 1, grain(SIZE, 21, 24)
    )
    pebbles = smoothstep(0.35, 0.9, specks(22, 170, 1.7))
    colour = mix((0.74, 0.61, 0.44), (0.87, 0.77, 0.58), np.clip(0.55 + 0.14 * grain(SIZE, 23, 16), 0, 1))
    light = 1 + emboss(0.075 * ripples + 0.3 * pebbles) + 0.022 * grain(SIZE, 24, 0.6)
    return tint(light, mix(colour, (0.62, 0.52, 0.46), 0.6 * pebbles))


def rock(size: int, slabs: int) -> Array:
    _, edge, tone = cells(size, 30, slabs, 0.006)
    _, chip_edge, chip_tone = cells(size, 33, slabs * 5, 0.003)
    height = smoothstep(0, 0.3, edge) * (0.6 + tone) + 0.22 * smoothstep(0, 0.35, chip_edge) * chip_tone
    cracks = (1 - smoothstep(0, 0.07, edge)) * smoothstep(-1.2, 0.8, grain(size, 36, size / 30))
    warmth = np.clip(0.2 + 0.4 * tone + 0.2 * chip_tone + 0.1 * grain(size, 37, size / 24), 0, 1)
    light = 1 + 0.55 * emboss(blur(height, 1)) - 0.3 * cracks + 0.03 * grain(size, 38, 0.8)
    return tint(light, mix((0.47, 0.41, 0.44), (0.72, 0.58, 0.50), warmth))


def water() -> Array:
    size = SIZE // 2
    _, edge, _ = cells(size, 40, 36, 0.012)
    x, y = grid(size)
    caustics = 1 - smoothstep(0, 0.2, edge)
    caustics = caustics**2 * smoothstep(-1.5, 1.5, grain(size, 43, 12)) + 0.3 * sample(caustics, y * size, x * size)
    deep = mix((0.09, 0.42, 0.56), (0.16, 0.58, 0.66), np.clip(0.5 + 0.2 * grain(size, 44, 14), 0, 1))
    return mix(deep, (0.72, 0.94, 0.95), 0.42 * blur(caustics, 0.8))


def write(maps: Path) -> None:
    save(maps / "terrain/grass.png", turf(1, (0.27, 0.46, 0.30), (0.55, 0.71, 0.37), (0.98, 0.88, 0.62)))
    save(maps / "terrain/highland.png", turf(10, (0.47, 0.43, 0.27), (0.78, 0.69, 0.38), (0.92, 0.50, 0.42)))
    save(maps / "terrain/sand.png", sand())
    save(maps / "terrain/rock.png", rock(SIZE, 42))
    save(maps / "models/outpost/stone.png", rock(SIZE // 2, 12) * 1.08)
    save(maps / "textures/!water.png", water())
