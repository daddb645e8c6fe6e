"""Builds the bundle, checks it, and packs it into this system's downloads, all in dist/."""

import argparse
import os
import subprocess
import sys

import linux
import macos
import windows
from audit import faults_in
from layout import BUNDLE, DIST, PACKAGING, PROGRAM, WORK, size_of
from smoke import check_commands, check_window

_PACKERS = {"linux": linux, "win32": windows, "darwin": macos}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle-only", action="store_true", help="make no installer or archive")
    parser.add_argument(
        "--without-neural", action="store_true", help="leave out the neural model's runtime"
    )
    arguments = parser.parse_args()

    freeze(with_neural=not arguments.without_neural)
    if faults := faults_in(BUNDLE):
        sys.exit("\n".join(["The bundle may not be shipped:", *faults]))
    check_commands(PROGRAM, with_neural=not arguments.without_neural)
    downloads = [] if arguments.bundle_only else _PACKERS[sys.platform].make_downloads(BUNDLE)
    for product in (BUNDLE, *downloads):
        print(f"{size_of(product) / 1e6:6.1f} MB  {product}", flush=True)
    check_window(PROGRAM)


def freeze(*, with_neural: bool) -> None:
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean"]
    options = ["--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    for_spec = [] if with_neural else ["--", "--without-neural"]
    subprocess.run(
        [*pyinstaller, *options, str(PACKAGING / "foretype.spec"), *for_spec],
        # PyInstaller imports ONNX Runtime, which would report that to its makers.
        env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},
        check=True,
    )
    if sys.platform == "linux":
        linux.strip_symbols(BUNDLE)


if __name__ == "__main__":
    main()
