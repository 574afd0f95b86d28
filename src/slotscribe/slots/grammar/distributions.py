"""How often each template and each mention is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from slotscribe.files.errors import InputError

from .grammar import Mention, Template


class Distribution(NamedTuple):
    weighs_templates: bool
    weighs_mentions: bool
    favours_short: bool = False

    def template_weights(self, templates: Sequence[Template]) -> list[float]:
        return [template.weight if self.weighs_templates else 1 for template in templates]

    def mention_weights(self, mentions: Sequence[Mention]) -> list[float]:
        weights = [mention.weight if self.weighs_mentions else 1 for mention in mentions]
        if self.favours_short and len(set(weights)) == 1:
            return [1 / len(mention.tokens) for mention in mentions]
        return weights


DISTRIBUTIONS = {
    "uniform": Distribution(weighs_templates=False, weighs_mentions=False),
    "real_mentions": Distribution(weighs_templates=False, weighs_mentions=True),
    "real_templates": Distribution(weighs_templates=True, weighs_mentions=False),
    "real": Distribution(weighs_templates=True, weighs_mentions=True),
    "length_zipf": Distribution(weighs_templates=True, weighs_mentions=True, favours_short=True),
}
DEFAULT_DISTRIBUTION = "real"
AUGMENTED = "augmented_"
CONDITIONS = (
    "original",
    "uniform",
    "real_mentions",
    "real_templates",
    "real",
    "augmented_real_mentions",
    "augmented_real",
)
"""The paper's seven ways to prepare a training set."""


def find_distribution(name: str) -> Distribution:
    if found := DISTRIBUTIONS.get(name.removeprefix(AUGMENTED)):
        return found
    raise InputError(f"no distribution {name!r}; there are {', '.join(DISTRIBUTIONS)}")
