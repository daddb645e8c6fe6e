"""Import speed, and what a big profile or a running import costs a keystroke.

python -m tests.benchmarks.learning --shared PATH [--words 2000000]
"""

import argparse
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from foretype import Predictor
from foretype.personal.importers.background import learn_in_process
from foretype.personal.importers.importing import learn_from
from foretype.proofreading.masking import DoubtMask
from foretype.proofreading.proofreader import Proofreader
from foretype.reopening import words_opener

TYPED_WORDS = 3000


def read_lines(paths):
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            yield from file


def take_words(lines, count):
    taken = []
    while count > 0:
        taken.append(next(lines))
        count -= len(taken[-1].split())
    return taken


def keystrokes(lines):
    """The text before each of a word's first three letters, which is about what a writer types."""
    for line in lines:
        before = ""
        for chunk in line.split():
            yield from (before + chunk[:typed] for typed in range(min(3, len(chunk))))
            before += chunk + " "


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=100)
    return cuts[49], cuts[98]


def compare(name, empty, full):
    print(f"{name:<28}{1000 * empty:9.3f} ms{1000 * full:9.3f} ms{full / empty:7.2f}x")


def measure_import(path):
    with Predictor(profile="full") as predictor:
        start, cpu = time.perf_counter(), time.process_time()
        mask = DoubtMask(Proofreader(predictor.engine))
        words = learn_from(predictor.personal, [path], mask=mask).words
        wall, cpu = time.perf_counter() - start, time.process_time() - cpu
        print(f"import of {words:,} words: {words / wall:,.0f} a second ({cpu:.1f} s of CPU)")
        print(f"importing it again: {timed(learn_from, predictor.personal, [path]):.1f} s")
        location = predictor.personal.location
    print(f"database: {location.stat().st_size / 1e6:.0f} MB")


def measure_start():
    def start(profile):
        command = [sys.executable, "-m", "foretype", "suggest", "--profile", profile, "I "]
        subprocess.run(command, check=True, capture_output=True)

    runs = [[timed(start, profile) for profile in ("empty", "full")] for _ in range(7)]
    compare("foretype suggest, whole", *map(min, zip(*runs, strict=True)))


def measure_suggestions(lines):
    with Predictor(profile="empty") as empty, Predictor(profile="full") as full:
        empty.warm_up()
        full.warm_up()
        time.sleep(2)  # For its background part, as a writer reaches for the keys.
        runs = [
            [timed(predictor.suggest, text) for predictor in (empty, full)]
            for text in keystrokes(lines)
        ]
        figures = [percentiles(times) for times in zip(*runs, strict=True)]
        compare("suggestion, median", figures[0][0], figures[1][0])
        compare("suggestion, p99", figures[0][1], figures[1][1])
        returns = timed(full.personal.forget, "garden")
        print(f"forget returns in {1000 * returns:.1f} ms", end=" ")
        print(f"and is on disk in {timed(full.personal.flush):.1f} s")


def measure_typing_during_import(path, lines):
    """A key's time includes any wait to be let run, counted from when it was due."""
    with Predictor(temporary_profile=True) as predictor:
        predictor.warm_up()
        job = predictor.personal, words_opener(predictor.engine), [path]
        thread = threading.Thread(target=learn_in_process, args=job)
        thread.start()
        delays = []
        for text in keystrokes(lines):
            if not thread.is_alive():
                break
            due = time.perf_counter() + 0.02
            time.sleep(0.02)
            if text.endswith(" "):
                before, _, word = text[:-1].rpartition(" ")
                predictor.personal.learn(word, before=before + " ")
            predictor.suggest(text)
            delays.append(1000 * (time.perf_counter() - due))
        thread.join()
    median, p99 = percentiles(delays)
    print(f"key during import: median {median:.1f} ms, p99 {p99:.1f} ms, most {max(delays):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--words", type=int, default=2_000_000)
    arguments = parser.parse_args()
    lines = read_lines(sorted((arguments.shared / "corpus" / "swiftkey").glob("*.xz")))
    typed = take_words(lines, TYPED_WORDS)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FORETYPE_HOME"] = folder
        path = Path(folder, "writing.txt")
        path.write_text("".join(take_words(lines, arguments.words)), encoding="utf-8")
        measure_import(path)
        print(f"{'':<28}{'empty':>12}{'full':>12}")
        measure_start()
        measure_suggestions(typed)
        measure_typing_during_import(path, typed)


if __name__ == "__main__":
    main()
