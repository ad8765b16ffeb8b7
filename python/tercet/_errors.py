"""The exceptions and the warning. They name `tercet` as their module, which is where users find them."""


class TercetError(Exception):
    """The base of the package's own exceptions."""

    __module__ = "tercet"


class InputError(TercetError, ValueError):
    """An array, a file or an option has a shape or a value that cannot be used."""

    __module__ = "tercet"


class InputTypeError(TercetError, TypeError):
    """An array or an option has a type that cannot be used."""

    __module__ = "tercet"


class NoFileError(InputError, FileNotFoundError):
    """There is no file at the path."""

    __module__ = "tercet"


class NoRouteError(TercetError):
    """It is proven that no route exists. The message says why."""

    __module__ = "tercet"


class OutOfTimeError(TercetError, TimeoutError):
    """The time ran out before any route was found. One may exist."""

    __module__ = "tercet"


class TercetWarning(UserWarning):
    """A choice that was made in reading a file: what the command prints as a note."""

    __module__ = "tercet"
