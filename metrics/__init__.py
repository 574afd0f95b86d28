"""Scores for tags and texts, as plain functions and as `evaluate` modules."""

from pathlib import Path

from slotscribe.errors import InputError
from slotscribe.lazy import lazy_exports

# No export may share its name with a subpackage, which would replace it once imported.
_EXPORTS = {
    "conll_scores": ".conlleval.scoring",
    "content_ordering": ".extractor.scoring",
    "content_selection": ".extractor.scoring",
    "fact_scores": ".extractor.scoring",
    "load_extractor": ".extractor.loading",
    "relation_generation": ".extractor.scoring",
    "corpus_bleu": ".bleu.scoring",
}
__all__ = ["module_path", *_EXPORTS]
__getattr__ = lazy_exports(__name__, _EXPORTS)


def module_path(name: str) -> str:
    """The folder to give `evaluate.load`, as in `evaluate.load(module_path("bleu"))`."""
    folders = {path.name: path for path in Path(__file__).parent.iterdir() if (path / f"{path.name}.py").is_file()}
    if name not in folders:
        raise InputError(f"no evaluate module {name!r}; there are {', '.join(sorted(folders))}")
    return str(folders[name])
