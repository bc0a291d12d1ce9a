"""What can go wrong with a database or with the data folder."""


class StorageError(ValueError):
    """With the code "disk-full" or "damaged", nothing was written. With "unavailable", it may be.

    "disk-full" stands for every reason that a disk cannot be written to.
    """

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code
