"""A learner-model engine for adaptive tutoring.

The public names are those in `__all__`, here and in `learnloop.analysis`. Every other module is private.
They are listed in `__init__.pyi`. Each is imported on first use, so a program loads only what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
