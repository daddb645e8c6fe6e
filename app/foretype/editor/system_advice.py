"""What to tell someone on whose system Qt can't start. It is imported without Qt."""

import ctypes
import os
import sys
from pathlib import Path

_INSTALL = """Install the system libraries that Qt needs.
  Debian, Ubuntu: sudo apt-get install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 \\
      libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \\
      libxcb-randr0 libxcb-sync1 libxcb-xfixes0 libx11-xcb1 libwayland-cursor0
  Fedora: sudo dnf install libglvnd-egl libglvnd-glx glib2 dbus-libs fontconfig \\
      libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms libX11-xcb libwayland-cursor"""
_NO_DISPLAY = """The editor needs a desktop, and {cause}.
Start it from a desktop session. On a server, install Xvfb (sudo apt-get install xvfb) and run
`xvfb-run foretype`. Commands such as `foretype suggest` need no display."""


def missing_library(error: Exception) -> str:
    remedy = _INSTALL if sys.platform == "linux" else "Install Foretype again."
    return f"The editor can't start: {error}.\n{remedy}"


def no_platform(plugins: Path, qt_said: str) -> str:
    """Why Qt could not start a platform plug-in. Its own message blames the wrong thing."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or chosen not in ("", "xcb", "wayland"):
        return f"The editor can't start. {qt_said}"
    x11, wayland = os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")
    if not x11 and not wayland:
        return _NO_DISPLAY.format(cause="there is no display")
    try:
        ctypes.CDLL(str(plugins / "platforms" / ("libqxcb.so" if x11 else "libqwayland.so")))
    except OSError as error:
        return missing_library(error)
    return _NO_DISPLAY.format(cause=f"the display {x11 or wayland} does not answer")
