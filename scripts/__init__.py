"""The command line, and the Python call behind each command that trains, runs or scores a model."""

from slotscribe.lazy import lazy_exports

_EXPORTS = {
    "demo": ".recipes.demo",
    "train_tagger": ".recipes.train_tagger",
    "tag": ".recipes.tag",
    "score_tags": ".recipes.score_tags",
    "study_curve": ".studies.curve",
    "study_templates": ".studies.templates",
    "train_writer": ".recipes.train_writer",
    "write": ".recipes.write",
    "train_extractor": ".recipes.train_extractor",
    "score_text": ".recipes.score_text",
    "check": ".recipes.check",
    "export_metric": ".recipes.export_metric",
    "export_space": ".recipes.export_space",
    "push": ".recipes.push",
}
__all__ = list(_EXPORTS)
__getattr__ = lazy_exports(__name__, _EXPORTS)
