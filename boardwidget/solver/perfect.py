"""To be deleted."""

from .retrograde import look_up as look_up
