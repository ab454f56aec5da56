"""The command's exit statuses."""

DONE, NO_ROUTE, BAD_INPUT, GAVE_UP = range(4)
INTERRUPTED, PIPE_CLOSED = 130, 141


def status_of(solvable: bool | None) -> int:
    return {True: DONE, False: NO_ROUTE, None: GAVE_UP}[solvable]
