"""Where a build reads and writes, and what its products are called."""

import platform
import sys
from pathlib import Path

from foretype import __version__

PACKAGING = Path(__file__).resolve().parent
PROJECT = PACKAGING.parent
TEMPLATES = PACKAGING / "templates"
WORK = PROJECT / "build"
DIST = PROJECT / "dist"

APP_ID = "local.foretype.Foretype"
SUMMARY = "Offline text editor that predicts your next word"

if sys.platform == "darwin":
    BUNDLE = DIST / "Foretype.app"
    PROGRAM = BUNDLE / "Contents" / "MacOS" / "foretype"
else:
    BUNDLE = DIST / "foretype"
    PROGRAM = BUNDLE / ("foretype.exe" if sys.platform == "win32" else "foretype")


def download(ending: str) -> Path:
    """The path of a file for users to download, such as foretype-1.0-linux-x86_64.tar.xz."""
    system = platform.system().lower().replace("darwin", "macos")
    return DIST / f"foretype-{__version__}-{system}-{platform.machine().lower()}{ending}"


def files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path]))
