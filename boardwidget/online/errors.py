"""What can go wrong."""

# With one of these, the request may or may not have been carried out: send it again.
_TRANSIENT = ("unreachable", "unavailable", "flood")


class OnlineError(ValueError):
    """Something that online play refused or could not do. The message says what to do about it.

    `code` names the cause for programs; docs/protocol.md lists the codes.
    """

    def __init__(self, message: str, code: str = "invalid", sides: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.sides = sides  # those to choose from, when a join must name one

    @property
    def transient(self) -> bool:
        return self.code in _TRANSIENT
