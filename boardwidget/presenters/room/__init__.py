"""The board's Online panel."""
