"""The Gradio app. It needs the `space` extra."""

from slotscribe.lazy import lazy_exports

_EXPORTS = {"build_app": ".app", "serve": ".app"}
__all__ = list(_EXPORTS)
__getattr__ = lazy_exports(__name__, _EXPORTS)
