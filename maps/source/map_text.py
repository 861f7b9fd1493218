"""The text of brushes and entities."""

from collections.abc import Sequence

Point = tuple[int, int, int]
HEADER = "// Game: Welkin\n// Format: Standard\n"


def box(corner: Point, opposite: Point, texture: str) -> str:
    low, high = ([pick(corner[axis], opposite[axis]) for axis in range(3)] for pick in (min, max))
    faces = []
    for axis in range(3):
        for start, turn in ((low, (1, 2)), (high, (2, 1))):
            points = [list(start) for _ in range(3)]
            points[1][(axis + turn[0]) % 3] += 1
            points[2][(axis + turn[1]) % 3] += 1
            corners = " ".join(f"( {x} {y} {z} )" for x, y, z in points)
            faces.append(f"{corners} {texture} 0 0 0 0.5 0.5\n")
    return "{\n" + "".join(faces) + "}\n"


def entity(classname: str, brushes: Sequence[str] = (), /, **keys: object) -> str:
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in [("classname", classname), *keys.items()])
    return "{\n" + pairs + "".join(brushes) + "}\n"
