"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used.

    The message names the cause. `code` and `details` let an interface say it in its own words.
    """

    def __init__(self, message: str, code: str = "other", **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = details
