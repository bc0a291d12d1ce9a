"""Play, teach and see game AI in Jupyter. The public names are listed in __init__.pyi."""

from lazy_loader import attach_stub

__version__ = "1.2.0"

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
