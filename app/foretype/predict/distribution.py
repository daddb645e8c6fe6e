"""How likely each word is in one context, as the sources add their say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


@dataclass(slots=True)
class Share:
    """What one source of the writer's own words adds to the mix beneath it.

    The mix becomes `rest * beneath + words + vector`.
    """

    rest: float = 1.0
    words: dict[str, float] = field(default_factory=dict)
    """Probability by word, in its usual case. The model need not know these words."""
    vector: Vector | None = None
    """Probability by the model's word ids, for a source with too many words to list each time."""
    first: str | None = None
    """A word that comes first whatever the others' probabilities."""
    completions: Callable[[str], dict[str, float]] | None = None
    """More probability, for the few likeliest words with a folded prefix that the model lacks."""

    def interpolate(self, counts: Mapping[str, float], total: float, rest: float) -> None:
        """Put a longer context on top: it leaves `rest` to all that is below, and shares the
        remainder in proportion to `counts`, which sum to `total` or less."""
        self.rest *= rest
        if self.vector is not None:
            self.vector = self.vector * np.float32(rest)
        self.words = words = {word: share * rest for word, share in self.words.items()}
        scale = (1 - rest) / total
        for word, count in counts.items():
            words[word] = words.get(word, 0.0) + count * scale
