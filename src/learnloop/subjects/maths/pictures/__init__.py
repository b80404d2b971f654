"""Pictures of a problem, with its own numbers. They are imported when the first is needed."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
