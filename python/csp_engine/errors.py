"""The package's own exceptions. A value of the wrong type is a plain `TypeError`."""


class Error(Exception):
    """The base of the others."""


class ModelError(Error, ValueError):
    """A mistake in a model, such as a mistyped label. The model stays as it was before."""


class PuzzleError(Error, ValueError):
    """A puzzle that cannot be read, or has no answer to the question.

    `kind` is "invalid", "unsolvable", "multiple", "mistake", "impossible", "lossy" or "too_large".
    """

    def __init__(self, reason: str, kind: str = "invalid") -> None:
        super().__init__(reason)
        self.kind = kind


class LimitReached(Error):
    """A limit came before the answer was known. It does not mean that there is no solution."""
