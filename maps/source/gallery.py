#!/usr/bin/python3
"""Writes gallery.map, a hall with a bay for each stock entity, and its labels. Needs Pillow and the DejaVu fonts."""

import math
from pathlib import Path

from gallery_bays import BAYS, MOUND
from gallery_frame import BAY_DEPTH, BAY_WIDTH, HALL_HALF_WIDTH, HEIGHT, Bay
from map_text import HEADER, box, entity
from PIL import Image, ImageDraw, ImageFont

LABEL_SIZE = (448, 80)


def label(folder: Path, title: str, hint: str) -> dict[str, object]:
    """Writes a label's picture, and returns the keys of its sprite."""
    path = folder / "sprites" / "labels" / f"{title}.png"
    image = Image.new("RGB", LABEL_SIZE, (22, 28, 38))
    draw = ImageDraw.Draw(image)
    width, height = LABEL_SIZE
    draw.rectangle((0, height - 4, width, height), fill=(240, 170, 50))
    draw.text((width / 2, 24), title, font=ImageFont.truetype("DejaVuSansMono-Bold.ttf", 30), anchor="mm")
    hint_font = ImageFont.truetype("DejaVuSans.ttf", 19)
    draw.text((width / 2, 58), hint, font=hint_font, anchor="mm", fill=(170, 195, 220))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.quantize(16).save(path, optimize=True, bits=4)
    return {"model": path.relative_to(folder), "scale": 0.34}


def write_mound(path: Path) -> None:
    side = 29
    wave = [math.sin(math.pi * step / (side - 1)) ** 2 for step in range(side)]
    Image.frombytes("L", (side, side), bytes(round(255 * x * y) for y in wave for x in wave)).save(path)


def shell(length: int) -> list[str]:
    """The floor, the end walls and a roof with a skylight down its middle."""
    side, west = HALL_HALF_WIDTH + BAY_DEPTH + 16, -192
    brushes = [
        box((west, -HALL_HALF_WIDTH, -16), (length, HALL_HALF_WIDTH, 0), "deck"),
        box((west - 16, -side, -16), (west, side, HEIGHT), "wall"),
        box((length, -side, -16), (length + 16, side, HEIGHT), "wall"),
        box((west, -96, HEIGHT + 16), (length, 96, HEIGHT + 32), "sky"),
    ]
    for near, far in ((96, side), (-side, -96)):
        brushes.append(box((west - 16, near, HEIGHT), (length + 16, far, HEIGHT + 32), "concrete"))
    for near, far in ((HALL_HALF_WIDTH, side), (-side, -HALL_HALF_WIDTH)):
        brushes.append(box((west, near, -16), (0, far, HEIGHT), "wall"))
    for x in (west - 16, *range(BAY_WIDTH * 2, length, BAY_WIDTH * 2), length):
        brushes.append(box((x, -96, HEIGHT), (x + 16, 96, HEIGHT + 16), "trim"))
    return brushes


def furnish(bay: Bay, title: str, hint: str, folder: Path) -> None:
    half = BAY_WIDTH // 2
    if bay.has_floor:
        bay.wall((-half, 0, -16), (half, BAY_DEPTH, 0), "concrete")
    bay.wall((-half, BAY_DEPTH, -144), (half, BAY_DEPTH + 16, HEIGHT), "wall")
    bay.wall((-half, 0, 0), (8 - half, BAY_DEPTH, HEIGHT), "wall")
    bay.wall((half - 8, 0, 0), (half, BAY_DEPTH, HEIGHT), "wall")
    bay.wall((8 - half, 0, HEIGHT - 32), (half - 8, 16, HEIGHT), "trim")
    if bay.is_lit:
        bay.wall((-32, 64, HEIGHT - 4), (32, 128, HEIGHT), "lamp")
        bay.point("light", (0, 96, HEIGHT - 56), _light="255 240 215 170")
    bay.point("env_sprite", (0, -40, 176), **label(folder, title, hint))


def write(folder: Path) -> None:
    length = (len(BAYS) + 1) // 2 * BAY_WIDTH
    brushes = shell(length)
    entities = [
        entity("info_player_start", origin="-120 0 37", angle=0),
        entity("light_environment", origin=f"0 0 {HEIGHT - 16}", angles="0 45 0", pitch=-60, _light="255 245 225 170"),
    ]
    for title, hint, origin in (
        ("info_player_start", "You began here", "-100 0 140"),
        ("light_environment", "The sun, through the skylight", "640 0 232"),
    ):
        entities.append(entity("env_sprite", origin=origin, **label(folder, title, hint)))
    write_mound(folder / MOUND)
    for x in range(-BAY_WIDTH // 2, length, BAY_WIDTH):
        entities.append(entity("light", origin=f"{x} 0 {HEIGHT - 48}", _light="200 215 255 130"))
    for index, (hint, build) in enumerate(BAYS):
        bay = Bay(index // 2 * BAY_WIDTH + BAY_WIDTH // 2, 1 if index % 2 == 0 else -1)
        build(bay)
        furnish(bay, build.__name__, hint, folder)
        brushes += bay.brushes
        entities += bay.entities
    world = entity("worldspawn", brushes, message="Gallery", skyname="day", _minlight=25)
    (folder / "gallery.map").write_text(HEADER + world + "".join(entities))


if __name__ == "__main__":
    write(Path(__file__).resolve().parents[1])
