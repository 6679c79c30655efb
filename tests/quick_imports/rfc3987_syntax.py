"""On PYTHONPATH, this saves each stock Jupyter command a second: see mlkata/adapter/__init__.py."""

raise ImportError
