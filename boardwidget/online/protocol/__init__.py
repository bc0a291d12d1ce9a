"""What both ends share: the messages, what a room's log adds up to, and the rulings."""

MAX_NAME = 40  # characters in a player's name
