"""Draws resources/icon.svg in the formats that each system wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from foretype.folders import resource


def write_icon(path: Path, size: int) -> Path:
    """Write a .png, or an .ico or .icns that also holds the usual smaller sizes."""
    reader = QImageReader(str(resource("icon.svg")))
    reader.setScaledSize(QSize(size, size))
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromqimage(reader.read()).save(path)
    return path
