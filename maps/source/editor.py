#!/usr/bin/python3
"""Writes what only the level editor shows: the game's icon, and the textures that stand for special brushes."""

from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[2]
TOOLS = {"clip": "#a03848", "trigger": "#c88428", "skip": "#58606c", "origin": "#389070", "sky": "#5890d8"}


def tool_texture(name: str, colour: str) -> Image.Image:
    image = Image.new("RGB", (64, 64), colour)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 63, 63), outline="#ffffff")
    draw.text((32 - draw.textlength(name.upper()) / 2, 26), name.upper(), fill="#ffffff")
    return image


def icon() -> Image.Image:
    image = Image.new("RGBA", (256, 256))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, 255, 255), 48, fill="#2c62b8")
    draw.ellipse((100, 32, 156, 88), fill="#ffd878")
    draw.line([(40, 88), (84, 204), (128, 124), (172, 204), (216, 88)], "#ffffff", 28, "curve")
    return image.resize((32, 32), Image.LANCZOS)


if __name__ == "__main__":
    for tool, tool_colour in TOOLS.items():
        tool_texture(tool, tool_colour).save(ROOT / "maps" / "textures" / f"{tool}.png", optimize=True)
    icon().save(ROOT / "fgd" / "trenchbroom" / "Icon.png", optimize=True)
