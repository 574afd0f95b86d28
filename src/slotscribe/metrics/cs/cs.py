"""CS for `evaluate.load`, which takes the first metric class that it finds, so the base is not imported by name."""

from slotscribe.metrics import content_metric as evaluation
from slotscribe.metrics import content_scores as scoring


class Cs(evaluation.FactMetric):
    summary = "Content selection: precision and recall of a text's facts against those of its reference."
    score = scoring.content_selection
