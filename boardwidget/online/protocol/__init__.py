"""What both ends share: the messages, what a room's log adds up to, and the rulings."""
