"""BLEU for `evaluate.load`, which reads these imports one a line."""

from typing import Any

import datasets
import evaluate

from slotscribe.metrics.bleu.corpus_scores import corpus_bleu

_DESCRIPTION = "Corpus BLEU by sacrebleu, from 0 to 100. Each text may have its own number of references."
_INPUTS = """
Args:
    predictions: the texts.
    references: for each text, a reference or a list of them.
    lowercase: ignore case, as the E2E challenge did.
    tokenize: a sacrebleu tokenizer, such as "13a" (the default), "zh" or "char".
Returns:
    bleu, precisions, brevity_penalty, text_length, reference_length, signature.
"""
_CITATION = "Matt Post. 2018. A Call for Clarity in Reporting BLEU Scores. WMT."


class Bleu(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": text, "references": datasets.List(text)}),
        )

    def add_batch(self, *, predictions: Any = None, references: Any = None, **_: Any) -> None:
        """Add texts. Arrow needs one type a column, so a lone reference becomes a list."""
        super().add_batch(predictions=predictions, references=[[r] if isinstance(r, str) else r for r in references])

    def add(self, *, prediction: Any = None, reference: Any = None, **plural: Any) -> None:
        """Add one text. `evaluate.combine` passes it under the plural names."""
        text, group = plural.get("predictions", prediction), plural.get("references", reference)
        self.add_batch(predictions=[text], references=[group])

    def _compute(
        self,
        predictions: list[str],
        references: list[list[str]],
        lowercase: bool = False,
        tokenize: str = "13a",
        **_: Any,
    ) -> dict[str, Any]:
        return corpus_bleu(predictions, references, lowercase=lowercase, tokenize=tokenize)
