"""What a child is shown, as typed blocks. `learnloop.render` turns them into text, HTML and speech.

The names are listed in `__init__.pyi`. Each is imported on first use, so only needed pictures are loaded.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
