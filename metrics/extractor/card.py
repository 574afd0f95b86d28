"""The model card that training writes."""

from pathlib import Path

from jinja2 import Template

from slotscribe import model_cards

from .trained import TrainedExtractor


def model_card(extractor: TrainedExtractor, texts: int, aligned: int, seed: int) -> str:
    source = (Path(model_cards.__file__).parent / "extractor.md").read_text(encoding="utf-8")
    template = Template(source, keep_trailing_newline=True)
    name, keys = _literal(extractor.name), ", ".join(map(_literal, extractor.labels.kinds))
    return template.render(name=name, keys=keys, texts=f"{texts:,}", aligned=f"{aligned:,}", seed=seed)


def _literal(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").split()) + "`"
