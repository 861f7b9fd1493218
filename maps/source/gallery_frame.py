"""The frame in which one of the gallery's bays is built."""

from dataclasses import dataclass, field

from map_text import Point, box, entity

BAY_WIDTH, BAY_DEPTH, HALL_HALF_WIDTH, HEIGHT = 256, 256, 160, 256


@dataclass
class Bay:
    """Its points are (to the right, inwards, up) for a visitor who looks in from the middle of its mouth."""

    x: int
    side: int  # 1 north of the hall, -1 south.
    has_floor: bool = True
    is_lit: bool = True
    brushes: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)

    def at(self, point: Point) -> Point:
        return (self.x + self.side * point[0], self.side * (HALL_HALF_WIDTH + point[1]), point[2])

    def yaw(self, degrees: int) -> int:
        """0 is to the right and 90 inwards."""
        return (degrees + (0 if self.side > 0 else 180)) % 360

    def box(self, corner: Point, opposite: Point, texture: str) -> str:
        return box(self.at(corner), self.at(opposite), texture)

    def wall(self, corner: Point, opposite: Point, texture: str) -> None:
        self.brushes.append(self.box(corner, opposite, texture))

    def point(self, classname: str, place: Point, /, **keys: object) -> None:
        self.entities.append(entity(classname, origin="{} {} {}".format(*self.at(place)), **keys))

    def solid(self, classname: str, *boxes: tuple[Point, Point, str], **keys: object) -> None:
        self.entities.append(entity(classname, [self.box(*each) for each in boxes], **keys))

    def button(self, target: str, across: int = 0, **keys: object) -> None:
        """A button on a post."""
        self.wall((across - 16, 48, 0), (across + 16, 64, 72), "trim")
        face = ((across - 10, 40, 44), (across + 10, 48, 64), "hazard")
        self.solid("func_button", face, target=target, angle=self.yaw(90), lip=2, **keys)

    def pad(self, classname: str, **keys: object) -> None:
        """A trigger over a marked patch of floor."""
        self.wall((-48, 96, 0), (48, 192, 2), "hazard")
        self.solid(classname, ((-48, 96, 2), (48, 192, 200), "trigger"), **keys)

    def doorway(self) -> None:
        """A partition with a gap 128 units wide and high."""
        self.wall((-120, 120, 0), (-64, 136, HEIGHT), "wall")
        self.wall((64, 120, 0), (120, 136, HEIGHT), "wall")
        self.wall((-64, 120, 128), (64, 136, HEIGHT), "wall")
        self.point("light", (0, 200, 160), _light="120 200 255 200")

    def shutter(self, name: str, **keys: object) -> None:
        """A doorway whose door rises when it is fired."""
        self.doorway()
        self.solid("func_door", ((-64, 124, 0), (64, 132, 128), "door"), targetname=name, angle=-1, lip=4, **keys)

    def switched_light(self, name: str, color: str, across: int = 0) -> None:
        self.point("light", (across, 216, 96), targetname=name, _light=f"{color} 260", spawnflags=1)

    def ledge(self) -> None:
        self.wall((-120, 192, 0), (120, BAY_DEPTH, 144), "wall")
