"""The command line, and the Python call behind each command that trains, runs or scores a model."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
