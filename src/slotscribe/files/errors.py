"""The one exception for mistakes that a user can fix."""

from os import PathLike


class InputError(ValueError):
    """A fault in a user's file or options. The command line prints it without a traceback.

    A message names an option as Python does, in backticks: `group=` or `encoder="none"`. The command line respells it.
    """

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = ", ".join(str(part) for part in (file, None if line is None else f"line {line}") if part)
        super().__init__(f"{place}: {cause}" if place else cause)


def first_line(error: Exception) -> str:
    """What a library's error says, short enough for a message."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
