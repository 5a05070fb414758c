"""Whether this process is the program or one of its workers, rather than someone's script that uses the API.

Only then may the collector, the allocator or a library be tuned, since that holds for the whole process.
"""

import gc

_is_ours = False


def claim() -> None:
    global _is_ours
    _is_ours = True
    gc.set_threshold(50_000)  # imports and parsers make many objects and few cycles


def is_ours() -> bool:
    return _is_ours


def release_freed_memory() -> None:
    """The C allocator keeps what is freed in small pieces, where no large array can use it."""
    if _is_ours:
        import pyarrow

        pyarrow.system_memory_pool().release_unused()
