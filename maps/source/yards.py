#!/usr/bin/python3
"""Writes empty.map and swarm.map, on which the network is measured."""

import math
from pathlib import Path

from map_text import HEADER, box, entity

VIEW_DISTANCE = 640
AREA_PER_UNIT = 3400  # So that about 400 are in view.
STARTS_A_SIDE = 16


def yard(half: int, **keys: object) -> str:
    """A walled square of floor."""
    brushes = [box((-half, -half, -64), (half, half, 0), "concrete")]
    for edge in (-half - 32, half):
        brushes.append(box((edge, -half - 32, -64), (edge + 32, half + 32, 128), "wall"))
        brushes.append(box((-half, edge, -64), (half, edge + 32, 128), "wall"))
    return HEADER + entity("worldspawn", brushes, skyname="day", **keys)


def swarm(units: int) -> str:
    width = round(math.sqrt(units * AREA_PER_UNIT))
    text = yard(width // 2 + 512, message="Swarm", _view_distance=VIEW_DISTANCE)
    text += entity("info_crowd", origin="0 0 0", count=units, width=width, team=1)
    step = max(0, width - 3 * VIEW_DISTANCE) / (STARTS_A_SIDE - 1)
    for index in range(STARTS_A_SIDE**2):
        # A stride that shares no factor with the count, so that the first few players are spread out too.
        row, column = divmod(index * 101 % STARTS_A_SIDE**2, STARTS_A_SIDE)
        x, y = (round((place - (STARTS_A_SIDE - 1) / 2) * step) for place in (column, row))
        text += entity("info_player_start", origin=f"{x} {y} 37", angle=index * 45 % 360)
    return text


if __name__ == "__main__":
    folder = Path(__file__).resolve().parents[1]
    (folder / "empty.map").write_text(yard(4096, message="Empty") + entity("info_player_start", origin="0 0 37"))
    (folder / "swarm.map").write_text(swarm(16000))
