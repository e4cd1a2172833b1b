"""Prove and playtest a board-game layout, then write its 3D-print files, LEGO model and rules sheet.

`__init__.pyi` lists the public API. Each name loads on first use, which keeps `import boardgen` quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
