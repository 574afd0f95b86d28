"""conlleval for `evaluate.load`, which reads these imports one a line."""

from typing import Any

import datasets
import evaluate

from slotscribe.metrics.conlleval.chunk_scores import conll_scores

_DESCRIPTION = "Precision, recall and F1 over whole mentions, from 0 to 1, as the CoNLL-2000 script counts them."
_INPUTS = """
Args:
    predictions: a list of tags for each utterance, in IOB1, IOB2, BIOES or BILOU.
    references: the gold tags.
Returns:
    precision, recall, f1; gold, predicted and correct, which count mentions; accuracy over tokens;
    and labels, with the first six for each label.
"""
_CITATION = "Erik Tjong Kim Sang and Sabine Buchholz. 2000. Introduction to the CoNLL-2000 Shared Task: Chunking."


class Conlleval(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        tags = datasets.List(datasets.Value("string"))
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": tags, "references": tags}),
        )

    def compute(self, *, predictions: Any = None, references: Any = None, **options: Any) -> dict[str, Any] | None:
        """Score the rows given here and any added before."""
        if predictions is None or references is None or self.writer is not None or self.num_process > 1:
            return super().compute(predictions=predictions, references=references, **options)
        # With nothing to join them to, the rows need not go through Arrow files, which takes longer than scoring.
        return self._compute(predictions, references, **options)

    def _compute(self, predictions: Any, references: Any) -> dict[str, Any]:
        return conll_scores(list(predictions), list(references)).to_dict()
