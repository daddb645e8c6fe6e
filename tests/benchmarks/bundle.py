"""How long the bundle takes to start, against the source install. Build the bundle first."""

import argparse
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

BUNDLE = Path(__file__).parents[2] / "dist/foretype/foretype"
JOBS = {
    "open the window, load the model, type and accept": ["--self-check"],
    "one suggestion on the command line": ["suggest", "--temporary-profile", "Thank you very "],
}


def seconds_for(program, arguments):
    start = time.perf_counter()
    subprocess.run([program, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", help="not used")
    parser.add_argument("--bundle", type=Path, default=BUNDLE, help="the bundle's program")
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    if not arguments.bundle.parent.is_dir():
        sys.exit("Run python packaging/build.py --bundle-only first.")
    programs = arguments.bundle, Path(sysconfig.get_path("scripts"), "foretype")
    for name, job in JOBS.items():
        pairs = [[seconds_for(program, job) for program in programs] for _ in range(arguments.runs)]
        bundle, source = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name}: bundle {bundle:.3f} s, source {source:.3f} s, ratio {bundle / source:.2f}")


if __name__ == "__main__":
    main()
