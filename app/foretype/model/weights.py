"""The numbers that `foretype fit` fits to a model, each group with the formulas that use it.

A formula takes numbers or arrays alike, so the predictor and the fit run the same code. A weight
whose name ends in `_power` may have either sign, one that ends in `_share` lies between 0 and 1,
and any other is positive. The defaults suit English. docs/internals/fitting.md says more.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

import numpy as np

"""`Weights`, or any of the groups within it."""
Numbers = Any
"""A number, or an array of them."""

_SMALL_TOPIC = 50
"""Is added to a topic's size, so that a list of five words does not crowd out all others."""


@dataclass(frozen=True)
class MixingWeights:
    """How the parts of the corpus model are mixed."""

    class_share: float = 0.3
    """The word classes' part of the mix. The word n-grams have the rest."""
    association_factor: float = 0.8

    def association_strength(self, cues: int) -> float:
        """Cues on one topic say much the same, so each counts for less when there are many."""
        return self.association_factor / math.sqrt(1 + cues)


@dataclass(frozen=True)
class MatchWeights:
    """The vote of a word that followed the present context earlier in the document."""

    factor: float
    frequency_power: float
    damping: float = 1.35

    def vote(self, frequency: Numbers, matches: Numbers) -> Numbers:
        """`frequency` is that of the context's last token, which has had `matches` followers."""
        return self.factor * frequency**self.frequency_power / (matches + self.damping)


@dataclass(frozen=True)
class DocumentWeights:
    """The votes of the open document's words. A word's age is the number of tokens since it."""

    age_offset: float = 43.0
    age_power: float = -1.04
    echo_distance: float = 7.0
    """Writers avoid repeating a word within about this many tokens."""
    known_factor: float = 0.2
    probability_power: float = 0.72
    frequency_power: float = -0.7
    unknown_factor: float = 0.54
    unknown_probability_power: float = 0.22
    after_one: MatchWeights = MatchWeights(0.049, -0.13)
    after_two: MatchWeights = MatchWeights(0.15, -0.07)
    after_three: MatchWeights = MatchWeights(0.52, -0.07)
    after_four: MatchWeights = MatchWeights(0.5, -0.07)
    after_five: MatchWeights = MatchWeights(0.5, -0.07)
    after_six: MatchWeights = MatchWeights(0.5, -0.07)

    @property
    def matches(self) -> tuple[MatchWeights, ...]:
        """For contexts of one to six tokens. A long match gets the shorter ones' votes too."""
        short = self.after_one, self.after_two, self.after_three
        return *short, self.after_four, self.after_five, self.after_six

    def nearness(self, age: Numbers) -> Numbers:
        """What the vote of a known or an unknown word is multiplied by."""
        no_echo = -np.expm1(-((age / self.echo_distance) ** 2))
        return (age + self.age_offset) ** self.age_power * no_echo

    def known_vote(self, probability: Numbers, frequency: Numbers) -> Numbers:
        """For a word with this probability here, and this frequency in the language."""
        fit = probability**self.probability_power
        return self.known_factor * fit * frequency**self.frequency_power

    def unknown_vote(self, probability: Numbers) -> Numbers:
        """For a word that the model lacks, given the probability that some such word comes here."""
        return self.unknown_factor * probability**self.unknown_probability_power


@dataclass(frozen=True)
class TopicWeights:
    """The votes of a topic's words. Its size is the number of words in it, repeats included."""

    known_factor: float = 0.0147
    probability_power: float = 0.862
    frequency_power: float = -0.782
    uses_power: float = 0.983
    size_power: float = -0.539
    unknown_factor: float = 0.1
    unknown_probability_power: float = 0.529
    after_one: MatchWeights = MatchWeights(0.0269, -0.14, 3.42)
    after_two: MatchWeights = MatchWeights(0.0643, -0.033, 0.835)

    @property
    def matches(self) -> tuple[MatchWeights, ...]:
        """For each time that a word follows the last word, or the last two, in the topic."""
        return self.after_one, self.after_two

    def fit(self, probability: Numbers) -> Numbers:
        """The only part of a known word's vote that depends on the context."""
        return probability**self.probability_power

    def known_vote(
        self, probability: Numbers, frequency: Numbers, uses: Numbers, size: Numbers
    ) -> Numbers:
        """For a word with this probability here, and this frequency in the language."""
        vote = self.known_factor * self.fit(probability) * frequency**self.frequency_power
        return vote * self._prominence(uses, size)

    def unknown_vote(self, probability: Numbers, uses: Numbers, size: Numbers) -> Numbers:
        """For a word that the model lacks, given the probability that some such word comes here."""
        vote = self.unknown_factor * probability**self.unknown_probability_power
        return vote * self._prominence(uses, size)

    def _prominence(self, uses: Numbers, size: Numbers) -> Numbers:
        return uses**self.uses_power * (size + _SMALL_TOPIC) ** self.size_power


@dataclass(frozen=True)
class UsageWeights:
    """The score of a word that the writer has used, in any context."""

    factor: float
    uses_power: float
    frequency_power: float
    age_power: float
    size_power: float

    def score(self, uses: Numbers, frequency: Numbers, age: Numbers, size: Numbers) -> Numbers:
        score = uses**self.uses_power * frequency**self.frequency_power * age**self.age_power
        return score * (self.factor * size**self.size_power)


@dataclass(frozen=True)
class FollowerWeights:
    """The score of a word that the writer has used after the present context."""

    factor: float
    portion_power: float
    """Of the word's part of all the uses there."""
    repetition_power: float
    """Of uses / (uses + 1), which tells a habit from a chance."""
    followers_power: float
    """Of the number of different words that have come there."""
    age_power: float = -0.6
    size_power: float = 0.34

    def context_score(self, all_uses: Numbers, followers: Numbers, size: Numbers) -> Numbers:
        """The part of the score that all of a context's followers have in common."""
        score = self.factor * size**self.size_power * all_uses**-self.portion_power
        return score * followers**self.followers_power

    def word_score(self, uses: Numbers, age: Numbers) -> Numbers:
        """What that part is multiplied by."""
        repetition = (uses / (uses + 1)) ** self.repetition_power
        return uses**self.portion_power * repetition * age**self.age_power


@dataclass(frozen=True)
class HabitWeights:
    """The scores from what the writer wrote before.

    A word's age is the number of different words used since, and size is the number learned in all.
    """

    boost: UsageWeights = UsageWeights(0.83, 0.48, -0.82, -0.58, -0.37)
    """Multiplies a word's probability in context, so the writer's words rise where they fit."""
    bonus: UsageWeights = UsageWeights(0.0012, 0.42, -0.5, -1.41, 0.0)
    """Is added whatever the context."""
    after_one: FollowerWeights = FollowerWeights(1.0, 0.62, 2.3, -0.33)
    after_two: FollowerWeights = FollowerWeights(3.7, 0.38, 4.1, -0.79)
    after_three: FollowerWeights = FollowerWeights(18.0, 0.14, 5.3, -1.1)

    @property
    def followers(self) -> tuple[FollowerWeights, ...]:
        """For contexts of one, two and three tokens."""
        return self.after_one, self.after_two, self.after_three


@dataclass(frozen=True)
class NeuralWeights:
    """How far the network's opinion moves a word's score."""

    helps: bool = True
    """False if the fit found that the network gains too little with this model to be used."""
    ratio_floor: float = 0.02
    trust: float = 1.0
    trust_delay: float = 1.0
    """The number of tokens that the network must read to get half of its trust."""
    habit_factor: float = 0.1
    """How much of their usual scores the writer's habits keep on top of the network."""
    wording_factor: float = 0.3
    """The same within a phrase, for the habits and the document. The fit leaves it alone."""
    corpus_share: float = 0.15
    """The n-gram model's part of a step of a phrase. The fit leaves it alone too."""

    def factor(self, ratio: Numbers, tokens_read: Numbers) -> Numbers:
        """`ratio` is the network's probability for a word's first token over the other sources'."""
        # Until it has read a few words, the network expects a web page and not a message.
        power = self.trust * tokens_read / (tokens_read + self.trust_delay)
        return np.exp(power * np.log(ratio + self.ratio_floor))  # Twice as quick as `**`.


@dataclass(frozen=True)
class SpellingWeights:
    """The cost of each kind of edit, in nats: a cost of 1 makes a spelling e times less likely."""

    misspelt: float = 0.5
    """Paid once, whatever the edits."""
    unfinished: float = 3.2
    """For matching only the beginning of a word."""
    first_letter: float = 1.7
    right_sound_first: float = 0.3
    """In place of `first_letter`, when the wrong one has the right sound."""
    swap: float = 4.0
    sounds_right: float = 0.88
    """Multiplies the cost of edits that, taken together, leave the consonants' sounds alone."""

    same_letter: float = 1.1
    """The right letter, where its neighbours give it another sound."""
    same_sound: float = 0.5
    close_vowel: float = 2.9
    other_vowel: float = 4.3
    alike_sound: float = 4.2
    mirrored: float = 5.0
    next_key: float = 6.1
    other_letter: float = 8.0

    omit_consonant: float = 3.1
    omit_faint: float = 2.6
    omit_silent: float = 0.2
    omit_double: float = 0.3
    omit_vowel: float = 2.7
    omit_paired_vowel: float = 1.1
    omit_silent_e: float = 0.2

    add_consonant: float = 7.7
    add_faint: float = 6.0
    add_silent: float = 2.6
    add_double: float = 2.8
    add_vowel: float = 6.8
    add_paired_vowel: float = 5.9
    add_silent_e: float = 4.2
    add_next_key: float = 5.0
    """A key beside the one typed before it."""


@dataclass(frozen=True)
class TypoWeights:
    """The line between a suspected misspelling and a new word."""

    base_cost: float = 8.39
    cost_per_letter: float = 1.38
    frequency_power: float = 0.68
    sure_margin: float = 3.55
    """So far below the line, a word is surely a misspelling."""

    def highest_cost(self, length: Numbers, frequency: Numbers) -> Numbers:
        """Below this cost, an unknown word is a misspelling of a word with this frequency."""
        commonness = self.frequency_power * np.log(frequency + 1e-9)
        return self.base_cost + self.cost_per_letter * length + commonness


@dataclass(frozen=True)
class Weights:
    """Every fitted number of one model."""

    mixing: MixingWeights = MixingWeights()
    document: DocumentWeights = DocumentWeights()
    topic: TopicWeights = TopicWeights()
    habit: HabitWeights = HabitWeights()
    neural: NeuralWeights = NeuralWeights()
    spelling: SpellingWeights = SpellingWeights()
    typo: TypoWeights = TypoWeights()


def updated[Group](group: Group, table: object) -> Group:
    """The weights with the values that nested tables give. Raises ValueError for a wrong value.

    A name that this version lacks is passed over, so that later versions can add weights.
    """
    if not isinstance(table, Mapping) or not is_dataclass(group) or isinstance(group, type):
        raise ValueError("a group of weights must be a table")
    changes = {}
    for name in (field.name for field in fields(group) if field.name in table):
        old, new = getattr(group, name), table[name]
        changes[name] = updated(old, new) if is_dataclass(old) else _checked(name, old, new)
    return replace(group, **changes)


def limits(name: str) -> tuple[float, float]:
    """What a weight must lie strictly between. The limits keep every score finite."""
    if name.endswith("_power"):
        return -10.0, 10.0
    return (0.0, 1.0) if name.endswith("_share") else (0.0, 1e4)


def _checked(name: str, old: float, new: Any) -> float:
    if isinstance(old, bool):
        if not isinstance(new, bool):
            raise ValueError(f"the weight {name} must be true or false")
        return new
    low, high = limits(name)
    if type(new) not in (int, float) or not low < new < high:
        raise ValueError(f"the weight {name} must be a number between {low:g} and {high:g}")
    return float(new)
