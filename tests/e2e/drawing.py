"""Makes small maps and their art, and draws them with `welkin render`."""

import json
from dataclasses import dataclass

import numpy as np
from harness import map_entity, read_image, welkin
from PIL import Image

WIDTH, HEIGHT = 160, 120
MIDDLE = (WIDTH // 2, HEIGHT // 2)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SKY_FACES = ("rt", "lf", "bk", "ft", "up", "dn")
SUNLIT_WEST = 0.35 + 0.65 * 0.5  # The default sun on a wall that faces the default camera.

# A square two units wide that faces west. OBJ's x, y and z are the world's y, z and x.
PANEL = """mtllib {name}.mtl
usemtl skin
v -1 -1 0\nv -1 1 0\nv 1 1 0\nv 1 -1 0
vt 0 0\nvt 0 1\nvt 1 1\nvt 1 0
vn 0 0 -1
f 1/1/1 2/2/1 3/3/1 4/4/1
"""


@dataclass
class Frame:
    pixels: np.ndarray
    report: dict
    log: str

    def at(self, point=MIDDLE):
        return self.pixels[point[1], point[0]]

    def shows(self, color, point=MIDDLE, light=1.0, within=4):
        return np.abs(self.at(point) - np.multiply(color, light)).max() <= within


class Game:
    """A folder of assets with one map."""

    def __init__(self, folder):
        self.folder = folder
        self.map = self.write("maps/test.map", "")

    def path(self, name):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name, text):
        self.path(name).write_text(text)
        return self.path(name)

    def image(self, name, pixels, size=(16, 16)):
        """`pixels` is one colour, or rows of them that are stretched to the size."""
        rows = np.array(pixels, np.uint8)
        Image.fromarray(rows if rows.ndim == 3 else rows[None, None]).resize(size, Image.NEAREST).save(self.path(name))
        return name

    def sky(self, name, color):
        for face in SKY_FACES:
            self.image(f"gfx/env/{name}{face}.png", color)
        return name

    def panel(self, name, pixels):
        self.image(f"models/{name}.png", pixels)
        self.write(f"models/{name}.mtl", f"newmtl skin\nKd 1 1 1\nmap_Kd {name}.png\n")
        self.write(f"models/{name}.obj", PANEL.format(name=name))
        return f"models/{name}.obj"

    def set_map(self, *entities, brushes=(), **world_keys):
        self.map.write_text(map_entity("worldspawn", *brushes, **world_keys) + "".join(entities))

    def render(self, camera="0 0 0 0 0", picks=(), size=(WIDTH, HEIGHT), **settings):
        out = self.folder / "frame.png"
        options = ["--size", "{}x{}".format(*size), "--out", out, *(["--camera", camera] if camera else [])]
        options += [word for x, y in picks for word in ("--pick", f"{x},{y}")]
        options += [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
        done = welkin("render", self.map, *options)
        return Frame(read_image(out), json.loads(done.stdout), done.stderr)
