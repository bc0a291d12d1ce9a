"""Jupyter as a host of the presenters, and the classes that cells use."""
