"""The one exception that the command line prints as a line instead of a traceback."""

import re


class ModsiteError(Exception):
    """A fault that the user can mend. The message names the file, the record and the cause."""


def without_secrets(text: str) -> str:
    """With the user and password cut out of any address in it."""
    return re.sub(r"://[^/\s]*@", "://", text)
