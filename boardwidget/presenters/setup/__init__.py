"""Arranging a position by hand."""
