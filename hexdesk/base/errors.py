"""Errors whose message is written for the GM."""

from pathlib import Path

from pydantic import ValidationError

NO_MEMORY = "there is not enough memory to read it"
_MOST_LISTED = 10_000  # pydantic lists all its errors or none, at a kilobyte each


class Refusal(Exception):
    """Something that cannot be done or read. The message names the cause in one line."""

    def __str__(self) -> str:
        return " ".join(super().__str__().splitlines())  # it may quote what was read


class FileProblem(Refusal):
    """A refusal that concerns one file."""

    def __init__(self, path: Path, cause: str | OSError) -> None:
        if isinstance(cause, OSError):
            cause = cause.strerror or str(cause)
        cause = " ".join(cause.splitlines())  # it may quote the file
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


def first_complaint(error: ValidationError) -> str:
    """A validation error in one line."""
    if error.error_count() > _MOST_LISTED:
        return f"{error.error_count():,} of its values are wrong"
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message
