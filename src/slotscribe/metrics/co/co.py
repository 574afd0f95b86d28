"""CO for `evaluate.load`, which takes the first metric class that it finds, so the base is not imported by name."""

from slotscribe.metrics import content_metric as evaluation
from slotscribe.metrics import content_scores as scoring


class Co(evaluation.FactMetric):
    summary = "Content ordering: how closely a text's facts follow the order of those of its reference."
    score = scoring.content_ordering
