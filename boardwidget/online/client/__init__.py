"""The player's end: room -> authority -> link (resending, catching up) -> transport."""
