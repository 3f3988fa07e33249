"""How the command line fails."""


class Failure(Exception):
    """Something that the host must mend. The message is one plain sentence that says how."""
