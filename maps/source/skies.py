"""Six-face skies over one landscape: mountains, clouds and a ringed planet.

Each colour is a function of direction alone, so the faces meet with no seam and the skies fade into each other.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from picture import Array, Colour, grid, mix, sample, save_photo, smoothstep, tiling_noise, tint


@dataclass
class Sky:
    zenith: Colour
    middle: Colour
    horizon: Colour
    cloud: Colour
    cloud_shade: Colour
    mountain: Colour
    sunlight: Colour
    sun_height: float
    planet: float  # How strongly it shows through the air.
    stars: float


SKIES = {
    "day": Sky(
        (0.12, 0.33, 0.70), (0.33, 0.60, 0.86), (0.78, 0.89, 0.92), (0.98, 0.97, 0.95), (0.62, 0.71, 0.84),
        (0.40, 0.53, 0.68), (1, 0.95, 0.8), 1.0, 0.85, 0,
    ),
    "dusk": Sky(
        (0.10, 0.11, 0.32), (0.47, 0.31, 0.52), (1.0, 0.62, 0.40), (1, 0.66, 0.50), (0.40, 0.26, 0.44),
        (0.27, 0.19, 0.36), (1, 0.62, 0.25), 0.17, 0.8, 0.15,
    ),
    "night": Sky(
        (0.01, 0.02, 0.07), (0.03, 0.06, 0.16), (0.10, 0.19, 0.30), (0.17, 0.23, 0.36), (0.05, 0.08, 0.16),
        (0.03, 0.05, 0.11), (0, 0, 0), -0.3, 0.95, 1,
    ),
}  # fmt: skip

# The world directions of each face's right, up and centre.
FACES = {
    "rt": ((0, -1, 0), (0, 0, 1), (1, 0, 0)),
    "lf": ((0, 1, 0), (0, 0, 1), (-1, 0, 0)),
    "bk": ((1, 0, 0), (0, 0, 1), (0, 1, 0)),
    "ft": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "up": ((0, -1, 0), (-1, 0, 0), (0, 0, 1)),
    "dn": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
}
PLANET = np.array((0.945, 0.26, 0.198))  # A unit vector into the face "rt".
NOISE = tiling_noise(1024, 3, 1.55)
SMOOTH_NOISE = tiling_noise(1024, 3, 1.9)


def unit(*vector: float) -> Array:
    return np.asarray(np.array(vector) / np.linalg.norm(vector))


def stars(ray: Array) -> Array:
    """One star in some of the cells of a lattice that the sphere of directions passes through, and a nebula."""
    cell = np.floor(ray * 70)
    dice = [np.sin(cell @ (12.99 + k, 78.23 - 3 * k, 37.72 + 7 * k)) * 43758.55 % 1 for k in range(5)]
    centre = cell + 0.25 + 0.5 * np.stack(dice[:3], -1)
    miss = np.linalg.norm(np.cross(ray, centre), axis=-1)
    band = np.exp(-((ray @ unit(0.75, -0.35, 0.55)) ** 2) * 22)
    twinkle = np.exp(-((miss / 0.085) ** 2)) * dice[3] ** (14 - 10 * band) * 1.6
    dust = sample(NOISE, ray @ unit(0.42, 0.9, 0) * 420, ray @ unit(-0.2, 0.1, 0.97) * 420)
    nebula = tint(band * smoothstep(0.3, 0.85, dust), mix((0.22, 0.10, 0.32), (0.08, 0.26, 0.36), band**2))
    return tint(twinkle, mix((0.7, 0.82, 1), (1, 0.9, 0.75), dice[4])) + nebula


def planet(ray: Array) -> tuple[Array, Array]:
    """Returns the planet's light, and how much of what lies behind it is hidden."""
    centre, radius, pole, light = PLANET, 0.125, unit(-0.3, -0.36, 0.88), unit(-0.15, -0.9, 0.35)
    closest = ray @ centre
    miss = np.sqrt(np.maximum(1 - closest**2, 0))
    disc = (1 - smoothstep(radius - 0.002, radius, miss)) * (closest > 0)
    normal = (tint(closest - np.sqrt(np.maximum(radius**2 - miss**2, 0)), ray) - centre) / radius
    swirl = sample(NOISE, normal[..., 1] * 160, normal[..., 2] * 420)
    belts = sample(NOISE, (normal @ pole) * 420 + swirl * 26, np.zeros_like(miss))
    belts = smoothstep(-1.6, 1.6, (belts - NOISE[0].mean()) / NOISE[0].std())
    globe = tint(disc * (0.03 + smoothstep(-0.15, 0.9, normal @ light)), mix((0.86, 0.52, 0.42), (1, 0.9, 0.76), belts))

    distance = (centre @ pole) / np.where(abs(ray @ pole) < 1e-6, 1e-6, ray @ pole)
    offset = (tint(distance, ray) - centre) / radius
    reach = np.linalg.norm(offset, axis=-1)
    rings = smoothstep(1.3, 1.4, reach) * (1 - smoothstep(2.05, 2.1, reach)) * smoothstep(0.01, 0.04, abs(reach - 1.8))
    rings *= (0.55 + 0.1 * np.sin(reach * 23) + 0.07 * np.sin(reach * 57)) * (distance > 0)
    rings *= np.where(distance > closest, 1 - disc, 1)
    lit = np.where(offset @ light < 0, smoothstep(0.95, 1.05, np.linalg.norm(np.cross(offset, light), axis=-1)), 1)
    return mix(globe, tint(lit, (1, 0.92, 0.82)), rings), np.maximum(disc, rings)


def add_clouds(sky: Sky, ray: Array, sun: Array, colour: Array) -> Array:
    up = np.maximum(ray[..., 2], 0)
    x, y = (ray[..., axis] / (up + 0.16) * 190 + 300 for axis in (0, 1))

    def density(shift: float) -> Array:
        return 0.45 * sample(NOISE, x - shift, y - shift) + 0.55 * sample(SMOOTH_NOISE, x - shift, y - shift)

    thick = (density(0) - np.quantile(NOISE, 0.62)) / NOISE.std() - 2.5 * smoothstep(0.93, 0.985, ray @ PLANET)
    facing = (density(0) - density(7)) / NOISE.std()
    cloud = mix(sky.cloud_shade, sky.cloud, smoothstep(-0.55, 0.4, facing - 0.33 * thick + 0.25))
    cloud += tint(0.3 * np.exp(14 * (ray @ sun - 1)), sky.sunlight)
    return mix(colour, cloud, smoothstep(-0.1, 0.55, thick) * smoothstep(0.02, 0.2, up) * (0.95 - 0.35 * sky.stars))


def add_mountains(sky: Sky, ray: Array, colour: Array) -> Array:
    """Three ranges, each nearer and darker, that sink into haze at the horizon."""
    turn, z = np.arctan2(ray[..., 1], ray[..., 0]) / (2 * np.pi) * len(NOISE), ray[..., 2]
    for row, tall, strength in ((100, 0.13, 0.5), (420, 0.105, 0.72), (800, 0.07, 0.95)):
        ridge = (sample(SMOOTH_NOISE, turn * 3, np.full_like(z, row)) - SMOOTH_NOISE[row].min()) / np.ptp(
            SMOOTH_NOISE[row]
        )
        crest = tall * (0.1 + 0.6 * ridge + 0.5 * sample(NOISE, turn * 2, np.full_like(z, row + 90)) ** 2)
        rock = mix(sky.horizon, sky.mountain, strength * (0.35 + 0.65 * smoothstep(-0.2, 1, z / crest)))
        colour = mix(colour, rock, 1 - smoothstep(-0.002, 0.002, z - crest))
    return colour


def shade(sky: Sky, ray: Array) -> Array:
    up, sun = np.maximum(ray[..., 2], 0), unit(-0.7071, -0.7071, sky.sun_height)
    colour = mix(mix(sky.middle, sky.zenith, smoothstep(0.15, 0.95, up)), sky.horizon, np.exp(-up * 6.5))
    away = 1 - ray @ sun
    colour += tint(0.25 * np.exp(-7 * away) + 0.45 * np.exp(-90 * away) + 1.5 * np.exp(-1500 * away), sky.sunlight)
    light, cover = planet(ray)
    clear = smoothstep(0.0, 0.2, up)
    colour += tint(sky.stars * clear * (1 - cover), stars(ray))
    colour = mix(colour, 1 - (1 - colour) * (1 - sky.planet * light), clear)
    return add_mountains(sky, ray, add_clouds(sky, ray, sun, colour))


def write(maps: Path) -> None:
    for name, sky in SKIES.items():
        for face, axes in FACES.items():
            sharp = face in ("rt", "bk") or sky.stars == 1
            x, y = grid(16 if face == "dn" else 1024 if sharp else 512)
            ray = np.dstack([2 * x - 1, 1 - 2 * y, np.ones_like(x)]) @ np.array(axes)
            save_photo(
                maps / f"gfx/env/{name}_{face}.jpg", shade(sky, ray / np.linalg.norm(ray, axis=2, keepdims=True))
            )
