"""Errors that are shown to the user as one line."""


class TfidfError(Exception):
    """Something that the user can act on. The message names the cause."""

    exit_status = 1


class UsageError(TfidfError):
    """A wrong call: a missing path, a bad option, an unknown document, column or field."""

    exit_status = 2


class NothingToReport(TfidfError):
    """A right call without an answer: nothing was readable, or the term is not there."""


class OutputError(TfidfError):
    """A result could not be written."""
