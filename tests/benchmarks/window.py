"""Start-up time, memory and opening a large file, each beside a bare QPlainTextEdit.

Every run is a new process on a real X server, and the two sides take turns.
"""

import argparse
import json
import lzma
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.end_to_end.desktop import environment, x_server

PROBE = Path(__file__).with_name("window_probe.py")
ROWS = {
    "window": "launch to painted window, ms",
    "window_cpu": "  CPU time of that, ms",
    "suggestion": "launch to first suggestion, ms",
    "memory": "resident memory after typing, MB",
    "private": "  of that, not mapped from files",
    "open": "open {size} MB until painted, ms",
    "open_cpu": "  CPU time of that, ms",
    "open_memory": "resident memory with it open, MB",
}


def measure(side: str, display: str, home: Path, document: Path) -> dict[str, float]:
    (home / "profiles" / "default" / "session.json").unlink(missing_ok=True)
    variables = environment(DISPLAY=display, FORETYPE_HOME=str(home))
    variables["PYTHONPYCACHEPREFIX"] = str(home / "compiled")  # As an installation has.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", PROBE, side, str(time.time()), document]
    return json.loads(subprocess.check_output(command, env=variables))


def write_document(shared: Path, path: Path, size: int) -> None:
    prose = lzma.decompress((shared / "corpus/open/oanc_slate.txt.xz").read_bytes())
    data = (prose * (size // len(prose) + 1))[:size]
    path.write_bytes(data[: data.rindex(b"\n") + 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--megabytes", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, x_server() as display:
        home, document = Path(folder), Path(folder, "large.txt")
        write_document(arguments.shared, document, arguments.megabytes * 10**6)
        _warm_up, *runs = [
            [measure(side, display, home, document) for side in ("bare", "foretype")]
            for _ in range(arguments.runs + 1)
        ]
    print(f"{f'median of {len(runs)}':36}{'bare':>8}{'Foretype':>10}{'ratio':>8}{'more':>8}")
    for name, title in ROWS.items():
        bare, ours = (statistics.median(run[side][name] for run in runs) for side in (0, 1))
        title = title.format(size=arguments.megabytes)
        print(f"{title:36}{bare:8.0f}{ours:10.0f}{ours / bare:8.2f}{ours - bare:8.0f}")


if __name__ == "__main__":
    main()
