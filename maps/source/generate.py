#!/usr/bin/python3
"""Writes the stock maps' art into the folder above. Needs numpy and Pillow."""

from pathlib import Path

import models
import skies
import surfaces

if __name__ == "__main__":
    for art in (models, skies, surfaces):
        art.write(Path(__file__).resolve().parents[1])
