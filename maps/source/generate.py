#!/usr/bin/python3
"""Writes the stock maps' art into the folder above. Needs numpy and Pillow."""

from pathlib import Path

import effects
import ground
import landscape
import models
import plating
import skies
import sounds

if __name__ == "__main__":
    for art in (effects, ground, landscape, models, plating, skies, sounds):
        art.write(Path(__file__).resolve().parents[1])
