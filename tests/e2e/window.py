"""A player's hands and eyes on a client's real window. The console is only asked questions."""

import math

import numpy as np
from harness import wait_until
from PIL import ImageGrab

DEGREES_PER_COUNT = 0.022 * 4  # At the default sensitivity.


class Window:
    def __init__(self, display, client):
        self.xdotool, self.client, self._screen = display.xdotool, client, display.env["DISPLAY"]
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Welkin").split()[0]
        self.xdotool("windowmove", self.id, 0, 0, "mousemove", 100, 100, "windowfocus", "--sync", self.id)
        self.settle()

    def settle(self):
        """Waits until the client has drawn a frame after all the events sent so far."""
        start = self.client.ask("stats")["frames"]
        wait_until(lambda: self.client.ask("stats")["frames"] >= start + 3, "new frames")

    def key(self, *keys):
        for key in keys:
            self.xdotool("key", key)
            self.settle()

    def click(self, button=1):
        self.xdotool("click", button)
        self.settle()

    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.id, width, height)
        self.settle()

    def size(self):
        geometry = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split())
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def grab(self):
        """Returns what the X server shows in the window."""
        return np.asarray(ImageGrab.grab((0, 0, *self.size()), xdisplay=self._screen).convert("RGB"), dtype=int)

    def aim_at(self, point):
        """Moves the mouse until the crosshair is on a point of the world."""

        def nudge():
            *eye, pitch, yaw = self.client.ask("stats")["camera"]
            east, north, up = (to - at for to, at in zip(point, eye, strict=True))
            right = (yaw - math.degrees(math.atan2(north, east)) + 180) % 360 - 180
            down = math.degrees(math.atan2(-up, math.hypot(east, north))) - pitch
            counts = [max(-90, min(90, round(turn / DEGREES_PER_COUNT))) for turn in (right, down)]
            if max(map(abs, counts)) <= 1:
                return True
            self.xdotool("mousemove_relative", "--", *counts)
            self.settle()
            return False

        wait_until(nudge, "the crosshair to arrive")

    def point_at(self, pixel):
        """Moves the cursor to a pixel of the frame, however that is scaled and centred in the window."""
        stats, (width, height) = self.client.ask("stats"), self.size()
        scale = min(width / stats["width"], height / stats["height"])
        x = (width - stats["width"] * scale) / 2 + (pixel[0] + 0.5) * scale
        y = (height - stats["height"] * scale) / 2 + (pixel[1] + 0.5) * scale
        self.xdotool("mousemove", "--window", self.id, int(x), int(y))
        self.settle()

    def point_at_place(self, place):
        self.point_at(self.client.ask("project {} {} {}".format(*place)))

    def click_text(self, text, settle=True):
        self.point_at(middle(await_text(self.client, text)))
        self.xdotool("click", 1)
        if settle:
            self.settle()


def shown(client):
    return [item["text"] for item in client.ask("hud")]


def await_text(client, part):
    """Returns the text on the screen that is this, or else contains it."""

    def find():
        items = sorted(client.ask("hud"), key=lambda item: item["text"] != part)
        return next((item for item in items if part in item["text"]), None)

    return wait_until(find, f"{part!r} on the screen")


def middle(item):
    return int(item["x"] + item["width"] / 2), int(item["y"] + item["height"] / 2)


def click_text(client, text):
    """Clicks through the console, for clients that have no window."""
    client.send("mouse {} {}".format(*middle(await_text(client, text))))
    client.send("key mouse1")
