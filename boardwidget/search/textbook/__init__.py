"""The searches as courses teach them, each with its steps and sentences.

PUCT itself is in `learning`, since it calls a network.
"""
