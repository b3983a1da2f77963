"""The one exception that the command line prints as a line instead of a traceback."""


class ModsiteError(Exception):
    """A fault that the user can mend. The message names the file, the record and the cause."""
