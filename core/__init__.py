"""Small models between text and records."""

from .lazy import lazy_exports

_EXPORTS = {
    "InputError": ".errors",
    "Span": ".slots.utterance",
    "Utterance": ".slots.utterance",
    "read_utterances": ".slots.sources",
    "write_utterances": ".slots.sources",
    "convert": ".conversion",
    "Grammar": ".grammar.model",
    "read_grammar": ".grammar.sources",
    "extract": ".grammar.sources",
    "generate": ".grammar.generation",
    "generate_splits": ".grammar.generation",
    "parse_grammar": ".grammar.yaml_reader",
    "analyze": ".analysis.analysis",
    "Table": ".tables.table",
    "Schema": ".tables.schema",
    "read_tables": ".tables.sources",
    "write_tables": ".tables.sources",
    "write_from_templates": ".tables.templates",
}
__all__ = list(_EXPORTS)
__getattr__ = lazy_exports(__name__, _EXPORTS)
