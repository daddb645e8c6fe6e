"""How many doubted words a long import leaves out, beside those that a whole check would find.

python -m tests.benchmarks.masking --shared PATH
"""

import argparse
import lzma
from pathlib import Path

from foretype import Predictor
from foretype.proofreading.masking import DoubtMask
from foretype.proofreading.proofreader import Proofreader
from foretype_builder.fitting.mistakes import PoorSpeller

LINES = 800
"""Of careful text, and then as many with generated mistakes."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    path = parser.parse_args().shared / "corpus/swiftkey/en_US.news.txt.xz"
    lines = lzma.decompress(path.read_bytes()).decode().splitlines()[-2 * LINES :]
    print("mistakes   words   doubted   left out")
    with Predictor(temporary_profile=True) as predictor:
        proofreader, speller = Proofreader(predictor.engine), PoorSpeller(predictor.model)
        for rate in (0, 0.02, 0.04, 0.08, 0.15):
            text = "\n".join(speller.miswrite(line, rate)[0] for line in lines[LINES:])
            mask, words = DoubtMask(proofreader), text.split()
            mask("\n".join(lines[:LINES]))
            left_out = sum(a != b for a, b in zip(words, mask(text).split(), strict=True))
            findings = proofreader.check(text)
            doubted = sum(len(each.text.split()) for each in findings if each.is_doubted)
            print(f"{rate:8.0%}{len(words):8}{doubted:10}{left_out:11}")


if __name__ == "__main__":
    main()
