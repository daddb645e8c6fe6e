"""The corpus report against published figures for the SwiftKey corpus, and its speed."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PUBLISHED = {
    "en_US.twitter": "69 characters a line, 120 words cover half, top trigram 'thanks for the'",
    "en_US.news": "201 characters a line, 200 words cover half",
    "en_US.blogs": "230 characters a line",
}


def seconds_for(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "foretype", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def show_agreement(files, folder):
    outputs = ["-o", folder / "page.html", "--json", folder / "figures.json"]
    seconds_for("report", *files, "--lines", 10_000, *outputs)
    for source in json.loads((folder / "figures.json").read_bytes())["sources"]:
        print(f"{source['name']}\n  published: {PUBLISHED[source['name']]}")
        print(
            f"  measured:  {source['size']['characters_per_line']:.1f} characters a line, "
            f"{source['coverage']['words_for_50_percent']} words cover half, "
            f"top trigram {source['top'][2]['with_stop_words'][0]['text']!r}"
        )


def show_speed(files, folder, runs):
    pairs = [
        (
            seconds_for("report", *files, "-o", folder / "page.html"),
            seconds_for("build", *files, "-o", folder / "model.db"),
        )
        for _ in range(runs)
    ]
    report, build = map(statistics.median, zip(*pairs, strict=True))
    print(f"whole sample: report {report:.1f} s, build {build:.1f} s, ratio {report / build:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    files = sorted((arguments.shared / "corpus/swiftkey").glob("*.txt.xz"))
    with tempfile.TemporaryDirectory() as scratch:
        show_agreement(files, Path(scratch))
        show_speed(files, Path(scratch), arguments.runs)


if __name__ == "__main__":
    main()
