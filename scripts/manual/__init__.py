"""The manual as a site. The Markdown is written for GitHub; this adapts a copy to Sphinx."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
