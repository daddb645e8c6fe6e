"""Checks a finished bundle for what it may not hold, and for the licences that it must."""

import re
from pathlib import Path

from contents import BUILDER_MODULES, qt_modules_in

# Qt's modules that are offered under the GPL but not the LGPL, by the start of their names.
GPL_ONLY_QT = (
    *("CanvasPainter", "Charts", "Coap", "DataVisualization", "Graphs", "Grpc", "HttpServer"),
    *("Lottie", "Bodymovin", "Mqtt", "NetworkAuth", "QmlCompiler", "Quick3D", "QuickTimeline"),
    *("VirtualKeyboard", "WaylandCompositor", "WaylandEglCompositor"),
)
_GPL_ONLY_FILE = re.compile(r"(?i)(lib)?(readline|_?gdbm|qtvirtualkeyboard|qlottie|qvnc)")
_BUILDER_FILE = re.compile(f"_?({'|'.join(BUILDER_MODULES)})")
_LICENCES = ("Foretype", "Python", "Qt", "numpy")


def faults_in(bundle: Path) -> list[str]:
    paths = [path.relative_to(bundle) for path in bundle.rglob("*")]
    licensed = {path.stem for path in paths if path.match("resources/licences/*.txt")}
    return [
        *(f"{path} is under the GPL only" for path in paths if _is_gpl_only(path)),
        *(f"{path} belongs to the builder" for path in paths if _BUILDER_FILE.match(path.name)),
        *(f"the licence of {name} is missing" for name in _LICENCES if name not in licensed),
    ]


def _is_gpl_only(path: Path) -> bool:
    in_qt = any(module.startswith(GPL_ONLY_QT) for module in qt_modules_in(path))
    return in_qt or _GPL_ONLY_FILE.match(path.name) is not None
