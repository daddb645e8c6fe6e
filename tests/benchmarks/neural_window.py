"""The neural model in the real window: lists that had it in time, key to popup, CPU, memory.

    xvfb-run -a python -m tests.benchmarks.neural_window --shared PATH

Keys come at a steady pace: five a second is 60 words a minute. One writer types every letter. The
other takes the wanted word as soon as it shows, with the key that its row shows, so that each next
list is due with no letters in which to prepare it.
"""

import argparse
import re
import time
from pathlib import Path

import psutil
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype.editor.application import create_application
from foretype.predict.sources.neural.folder import installed_folder
from tests.benchmarks.keystroke import idle, open_trial, percentile
from tests.benchmarks.neural_support import add_model_option, installed_model


class Writer:
    def __init__(self, edit, keys_a_second):
        self.edit = edit
        self.interval = 1 / keys_a_second
        self.wall, self.cpu, self.lists, self.first_lists = [], [], [], []
        self.started = time.process_time()

    def write(self, text, *, picks):
        place, due, last_head = 0, time.perf_counter(), None
        while place < len(text):
            due += self.interval
            idle(max(0, round(1000 * (due - time.perf_counter()))))
            typed = re.search(r"[\w']*\Z", text[:place])[0]
            rest = re.match(r"[\w']*", text[place:])[0]
            session = self.edit.assistant.session
            offered = {each.text: each for each in session.choices if not each.is_phrase}
            if picks and rest and (choice := offered.get(typed + rest)):
                self.press(QKeySequence(session.keys_for(choice)[0])[0].key())
                place += len(rest) + text.startswith(" ", place + len(rest))
            else:
                self.press(Qt.Key.Key_Return if text[place] == "\n" else text[place])
                place += 1
            if session.choices and (word := session.writer.predictor._word):
                self.lists.append(not word.awaits_network)
                if word.context.before != last_head:
                    self.first_lists.append(self.lists[-1])
                last_head = word.context.before

    def press(self, key):
        wall, cpu = time.perf_counter(), time.thread_time()
        QTest.keyClick(self.edit.window().windowHandle(), key)
        QApplication.processEvents()
        self.wall.append(1000 * (time.perf_counter() - wall))
        self.cpu.append(1000 * (time.thread_time() - cpu))

    def report(self, name, is_neural):
        shares = [
            f"{100 * sum(each) / len(each):9.1f}" if is_neural else f"{'':9}"
            for each in (self.lists, self.first_lists)
        ]
        times = [f"{percentile(each, n):9.2f}" for each in (self.wall, self.cpu) for n in (50, 99)]
        whole = f"{1000 * (time.process_time() - self.started) / len(self.wall):9.2f}"
        print(f"{name:32}{len(self.wall):6}", *shares, *times, whole, sep="", flush=True)


def measure(window, trial, text, keys):
    process, engine = psutil.Process(), window.engines.engine
    passages = (text[start : start + keys] + "\n" for start in range(0, len(text), keys))
    titles = ("in time", "1st list", "p50", "p99", "CPU p50", "CPU p99", "all CPU")
    print(f"{'':32}{'keys':>6}", *(f"{title:>9}" for title in titles), sep="")

    def run(pace, *, picks=False):
        writer = Writer(trial.edit, pace)
        writer.write(next(passages), picks=picks)
        name = f"{'on' if window.engines.uses_network else 'off'}, {pace} keys a second"
        name += ", picking" * picks
        writer.report(name, window.engines.uses_network)

    window.engines.switch_network(False)
    trial.type("\n")
    run(5)
    run(5, picks=True)
    memory = process.memory_info().rss
    window.engines.switch_network(True)
    engine.network.wait_until_loaded()
    trial.edit.load_text("")
    run(2, picks=True)
    for pace in (5, 10):
        run(pace)
        run(pace, picks=True)
    print(f"Memory added: {(process.memory_info().rss - memory) / 1e6:.0f} MB (at most 400).")
    # The underline may still have questions for the network, which wait for its budget.
    spent = []
    for _ in range(8):
        cpu = time.process_time()
        idle(5000)
        spent.append(f"{1000 * (time.process_time() - cpu):.0f}")
    print(f"CPU of the whole editor in each 5 seconds after the last key: {', '.join(spent)} ms.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--characters", type=int, default=600, help="in each of seven passages")
    add_model_option(parser)
    arguments = parser.parse_args()
    blogs = (arguments.shared / "eval" / "general" / "swiftkey_blogs.txt").read_text("utf-8")
    text = blogs.replace("’", "'").encode("ascii", "ignore").decode()  # QTest has no other keys.
    with installed_model(arguments) as home:
        aside = installed_folder().rename(home / "aside")  # Or it would start with the window.
        _application, windows = create_application(), []
        trial = open_trial("", "", home, windows)
        idle(1000)
        aside.rename(installed_folder())
        print("Shares in %, times in ms. The last column is the whole editor's CPU time a key.")
        try:
            measure(windows[0], trial, text, arguments.characters)
        finally:
            windows[0].shut_down()
            windows[0].profile.close()


if __name__ == "__main__":
    main()
