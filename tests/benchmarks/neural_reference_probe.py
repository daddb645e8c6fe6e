"""For neural_reference.py: the tokens and probabilities that `transformers` gives some texts."""

import json
import sys

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

weights, length, output = sys.argv[1], int(sys.argv[2]), sys.argv[3]
torch.set_num_threads(1)
torch.set_grad_enabled(False)
model = AutoModelForCausalLM.from_pretrained(weights, dtype=torch.float32)
tokenizer = AutoTokenizer.from_pretrained(weights)
tokens = torch.tensor([tokenizer.encode(text)[: length + 1] for text in json.load(sys.stdin)])
np.savez(output, tokens=tokens, probabilities=model(tokens[:, :-1]).logits.softmax(-1))
