"""Plain models for the stock `unit` and `building`, as OBJ files so that editors can show them.

Each is built facing +X with +Z up, and stands on its origin.
"""

import math
from pathlib import Path

import numpy as np
from picture import save

Point = tuple[float, float, float]

# One stripe of a shared texture each. The team's colour shows where alpha is low.
PAINTS = {
    "hull": (0.80, 0.82, 0.84, 1.0),
    "steel": (0.45, 0.48, 0.53, 1.0),
    "dark": (0.17, 0.18, 0.21, 1.0),
    "team": (0.80, 0.80, 0.80, 0.1),
    "glow": (0.10, 0.25, 0.30, 1.0),
}
STRIPES = 8
MATERIALS = """newmtl paint
Kd 1 1 1
map_Kd paint.png

newmtl glow
Kd 1 1 1
Ke 0.3 0.7 0.75
map_Kd paint.png
"""


class Model:
    def __init__(self) -> None:
        self.faces: list[tuple[str, list[Point]]] = []

    def prism(self, paint: str, base: Point, size: Point, sides: int = 4, taper: float = 1) -> None:
        """Adds an upright prism that stands on `base`. Its top is `taper` times as wide as its bottom."""
        corners = [(2 * i + 1) * math.pi / sides for i in range(sides)]
        reach = 0.5 / math.cos(math.pi / sides)
        x, y, z = base
        low, high = (
            [(x + math.cos(a) * size[0] * r, y + math.sin(a) * size[1] * r, z + rise) for a in corners]
            for r, rise in ((reach, 0.0), (reach * taper, size[2]))
        )
        self.faces += [(paint, low[::-1]), (paint, high)]
        self.faces += [(paint, [low[i - 1], low[i], high[i], high[i - 1]]) for i in range(sides)]

    def pair(self, paint: str, base: Point, size: Point, sides: int = 4, taper: float = 1) -> None:
        for side in (-1, 1):
            self.prism(paint, (base[0], side * base[1], base[2]), size, sides, taper)

    def text(self) -> str:
        lines = ["mtllib outpost.mtl"] + [f"vt {(i + 0.5) / STRIPES} 0.5" for i in range(len(PAINTS))]
        material = ""
        for paint, corners in sorted(self.faces, key=lambda face: face[0] == "glow"):
            if material != (wanted := "glow" if paint == "glow" else "paint"):
                material = wanted
                lines.append(f"usemtl {material}")
            a, b, c = np.array(corners[:3])
            normal = np.cross(b - a, c - a)
            normal /= np.linalg.norm(normal)
            lines += [f"v {y:.2f} {z:.2f} {x:.2f}" for x, y, z in corners]
            lines.append(f"vn {normal[1]:.3f} {normal[2]:.3f} {normal[0]:.3f}")
            stripe = list(PAINTS).index(paint) + 1
            lines.append("f " + " ".join(f"{i}/{stripe}/-1" for i in range(-len(corners), 0)))
        return "\n".join(lines) + "\n"


def depot(m: Model) -> None:
    m.prism("steel", (0, 0, 0), (180, 170, 12))
    m.prism("hull", (30, 0, 12), (104, 150, 64), 4, 0.9)
    m.prism("team", (30, 0, 76), (102, 144, 22), 4, 0.6)
    m.prism("dark", (80, 0, 12), (6, 72, 46))
    m.prism("glow", (78, 0, 62), (6, 60, 6))
    m.pair("hull", (-54, 40, 12), (60, 60, 100), 10)
    m.pair("team", (-54, 40, 112), (64, 64, 18), 10, 0.4)


def rover(m: Model) -> None:
    m.pair("dark", (0, 18, 0), (52, 12, 14), 4, 1.15)
    m.prism("hull", (0, 0, 8), (56, 34, 18), 4, 0.8)
    m.pair("team", (0, 18, 14), (58, 14, 5), 4, 0.8)
    m.prism("team", (-4, 0, 26), (28, 26, 13), 8, 0.7)
    m.pair("steel", (20, 4, 30), (28, 3, 3))
    m.pair("glow", (26, 9, 14), (4, 6, 4))


def trooper(m: Model) -> None:
    m.pair("dark", (2, 7, 0), (16, 9, 6), 4, 0.8)
    m.pair("steel", (0, 7, 6), (9, 8, 26), 6, 1.25)
    m.prism("hull", (0, 0, 32), (14, 20, 22), 6, 1.3)
    m.prism("team", (-11, 0, 36), (9, 18, 20))
    m.pair("team", (0, 16, 46), (14, 12, 10), 6, 0.6)
    m.pair("steel", (3, 15, 33), (8, 7, 13))
    m.prism("team", (0, 0, 55), (15, 15, 13), 8, 0.7)
    m.prism("glow", (6, 0, 59), (4, 9, 4))
    m.prism("dark", (14, -12, 34), (30, 4, 5))


def write(maps: Path) -> None:
    folder = maps / "models"
    stripes = np.array(list(PAINTS.values()) + [PAINTS["dark"]] * (STRIPES - len(PAINTS)))
    save(folder / "paint.png", np.tile(stripes.repeat(8, axis=0), (8, 1, 1)))
    (folder / "outpost.mtl").write_text(MATERIALS)
    for build in (depot, rover, trooper):
        model = Model()
        build(model)
        (folder / f"{build.__name__}.obj").write_text(model.text())
