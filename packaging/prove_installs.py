"""Proves that a wheel and a git install of the last commit run the editor, on each Python given.

Each goes into a new environment, at a path with spaces, `#` and letters beyond ASCII, which is made
read-only before the self-check runs. Root ignores that, so the files are also compared afterwards.
"""

import argparse
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

from layout import PROJECT
from smoke import check_window

_AWKWARD_NAME = "my prögrams #1 писать"


def prove(python: str, requirement: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        environment = Path(scratch, _AWKWARD_NAME)
        programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
        subprocess.run([python, "-m", "venv", environment], check=True)
        _pip(programs / "python", "install", requirement)
        for path in (environment, *environment.rglob("*")):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        before = _times_changed(environment)
        check_window(programs / "foretype")
        if _times_changed(environment) != before:
            sys.exit("Foretype wrote into its own installation.")


def _times_changed(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def _pip(python: Path | str, *arguments: str) -> None:
    quiet = ["--quiet", "--disable-pip-version-check"]
    subprocess.run([python, "-m", "pip", *arguments, *quiet], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable], metavar="PYTHON")
    pythons = parser.parse_args().pythons

    from_git = f"git+{PROJECT.as_uri()}"
    with tempfile.TemporaryDirectory() as wheels:
        _pip(pythons[0], "wheel", "--no-deps", f"--wheel-dir={wheels}", from_git)
        (wheel,) = Path(wheels).glob("*.whl")
        for python in pythons:
            for requirement in (str(wheel), from_git):
                print(f"{python}: {requirement}", flush=True)
                prove(python, requirement)


if __name__ == "__main__":
    main()
