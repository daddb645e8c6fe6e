"""Runs benchmarks one after another: by default, those of typing."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

USUAL = ["suggestions", "keystroke", "window"]

known = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if '"--shared"' in path.read_text(encoding="utf-8")
)
parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
parser.add_argument("--shared", type=Path, required=True, help="holds corpus/, eval/ and bench/")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
arguments = parser.parse_args()
screen = ["xvfb-run", "-a"] if shutil.which("xvfb-run") and "DISPLAY" not in os.environ else []
for name in arguments.names or USUAL:
    print(f"\n== {name}", flush=True)
    module = [sys.executable, "-m", f"tests.benchmarks.{name}"]
    if status := subprocess.call([*screen, *module, "--shared", arguments.shared.resolve()]):
        sys.exit(status)
