"""The 8-bit graph against the makers' implementation in 32-bit floats, and the time of a pass.

    python -m tests.benchmarks.neural_reference --shared PATH --weights FOLDER

It needs `torch` and `transformers`, which Foretype itself does not.
"""

import argparse
import statistics
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from foretype.predict.neural.catalogue import model_folder
from foretype.predict.neural.network import Network
from foretype.predict.neural.pieces import Pieces
from tests.benchmarks.neural_support import add_model_option, installed_model


def compare(weights, texts, length):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.set_num_threads(1)
    reference = AutoModelForCausalLM.from_pretrained(weights, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(weights)
    network, pieces = Network(model_folder()), Pieces(model_folder())
    rows, seconds = [], []
    for text in texts:
        assert pieces.encode(text) == tokenizer.encode(text), "the tokens differ"
        tokens = pieces.encode(text)[: length + 1]
        with torch.no_grad():
            exact = reference(torch.tensor([tokens[:-1]])).logits[0].softmax(-1).numpy()
        for end, theirs in enumerate(exact, 1):
            start = time.thread_time()
            ours = network.probabilities(tokens[:end])
            seconds.append(time.thread_time() - start)
            divergence = np.sum(theirs * np.log((theirs + 1e-30) / (ours + 1e-30)))
            surprises = -np.log([ours[tokens[end]], theirs[tokens[end]]])
            rows.append([ours.argmax() == theirs.argmax(), divergence, *surprises])
    agreement, divergence, ours, theirs = np.mean(rows, axis=0)
    print(f"{len(rows)} tokens. Same likeliest token: {agreement:.1%}.")
    print(f"Mean KL divergence: {divergence:.4f} nats.")
    print(f"Perplexity: {np.exp(ours):.2f}, against the reference's {np.exp(theirs):.2f}.")
    print(f"CPU for one more token, median: {1000 * statistics.median(seconds):.1f} ms.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--tokens", type=int, default=128, help="from the start of each file")
    add_model_option(parser)
    arguments = parser.parse_args()
    if not (arguments.weights and find_spec("torch") and find_spec("transformers")):
        print("Not run: it needs --weights, torch and transformers.", file=sys.stderr)
        return
    paths = sorted((arguments.shared / "eval" / "general").glob("*.txt"))
    texts = [path.read_text(encoding="utf-8")[:3000] for path in paths]
    with installed_model(arguments):
        compare(arguments.weights, texts, arguments.tokens)


if __name__ == "__main__":
    main()
