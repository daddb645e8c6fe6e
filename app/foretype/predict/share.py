"""What the writer's habits add to the model's distribution."""

from collections.abc import Callable
from dataclasses import dataclass, field

from foretype.model.format import Vector


@dataclass(slots=True)
class Share:
    """The scores that the writer's habits add to a distribution that sums to one."""

    vector: Vector | None = None
    """By the model's word ids."""
    words: dict[str, float] = field(default_factory=dict)
    """For words that the model lacks in that form, and that have come in this context before."""
    completions: Callable[[str, float], dict[str, float]] | None = None
    """For the few likeliest such words that start with a folded prefix, whatever the context."""
    similar: Callable[[str], dict[str, float]] | None = None
    """For the few such words that a folded prefix may be a misspelling of."""
    first: str | None = None
    """A word that comes first whatever the others' scores."""
