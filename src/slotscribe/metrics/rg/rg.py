"""RG for `evaluate.load`, which takes the first metric class that it finds, so the base is not imported by name."""

from slotscribe.metrics import content_metric as evaluation
from slotscribe.metrics import content_scores as scoring


class Rg(evaluation.FactMetric):
    summary = "Relation generation: how many cell values a text states, and the share that its table supports."
    score = scoring.relation_generation
    needs_references = False
