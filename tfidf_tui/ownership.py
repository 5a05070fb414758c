"""Whether this process is the program or one of its workers, rather than someone's script that uses the API.

Only then may settings be changed that hold for the whole process.
"""

import gc

_is_ours = False


def claim() -> None:
    global _is_ours
    _is_ours = True
    gc.set_threshold(50_000)  # imports and parsers make many objects and few cycles


def is_ours() -> bool:
    return _is_ours
