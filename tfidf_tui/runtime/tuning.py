"""The count of cores, and all tuning of the interpreter and its libraries.

Tuning holds for a whole process, so it is done only in the program and its workers, never in a script that uses
the Python API.
"""

import gc
import os
import sys

# The cores that this process may use. Beyond eight, more threads and workers cost memory and gain little.
CORES = min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, 8)

_is_own_process = False


def tune_own_process() -> None:
    """Tune the program or a worker. This must be called before NumPy and Arrow are imported."""
    global _is_own_process
    _is_own_process = True
    # Arrow's own allocator keeps what it frees, which adds a third to the peak and gains no speed here.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # OpenBLAS's threads would spin for a while after NumPy is imported, on a core that the workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Imports, parsers and repaints make many objects and few cycles.
    gc.set_threshold(50_000)


def tune_for_explorer() -> None:
    """Make keys feel immediate. This must be called before Textual is imported."""
    # Textual waits 100 ms to tell the escape key from the start of another key.
    os.environ.setdefault("ESCDELAY", "50")
    # By default a background thread keeps the GIL for 5 ms, which one repaint would lose many times over.
    sys.setswitchinterval(0.0002)


def freeze_lasting_objects() -> None:
    """Stop the garbage collector from examining the objects that exist now, such as modules and widgets."""
    if _is_own_process:
        gc.freeze()


def release_freed_memory() -> None:
    """Return freed memory to the system. The C allocator keeps it in fragments that no large array can use."""
    if _is_own_process:
        import pyarrow

        pyarrow.system_memory_pool().release_unused()
