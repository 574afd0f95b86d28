"""`datasets` builders for the benchmarks, and dataset repositories."""

from slotscribe.lazy import lazy_exports

_EXPORTS = {
    "Atis": ".slots",
    "M2M": ".slots",
    "Snips": ".slots",
    "Snips70": ".slots",
    "Media": ".slots",
    "utterances_dataset": ".slots",
    "RotoWire": ".tables",
    "E2E": ".tables",
    "WikiBio": ".tables",
    "tables_dataset": ".tables",
    "export_dataset": ".export",
}
__all__ = list(_EXPORTS)
__getattr__ = lazy_exports(__name__, _EXPORTS)
