"""The exceptions. They name `tercet` as their module, which is where users find them."""


class TercetError(Exception):
    """The base of the package's own exceptions."""

    __module__ = "tercet"


class InputError(TercetError, ValueError):
    """An array or an option has a shape or a value that cannot be used."""

    __module__ = "tercet"


class InputTypeError(TercetError, TypeError):
    """An array or an option has a type that cannot be used."""

    __module__ = "tercet"


class NoRouteError(TercetError):
    """It is proven that no route exists. The message says why."""

    __module__ = "tercet"


class OutOfTimeError(TercetError, TimeoutError):
    """The time ran out before any route was found. One may exist."""

    __module__ = "tercet"
