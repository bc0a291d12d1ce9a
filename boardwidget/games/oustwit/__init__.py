"""Oustwit."""
