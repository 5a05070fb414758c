"""Hidden files, and those that a system leaves behind."""

# In lower case. Windows, macOS, Linux and network drives leave these behind.
_SYSTEM_NAMES = frozenset(
    {
        *("desktop.ini", "thumbs.db", "ehthumbs.db", "ehthumbs_vista.db"),
        *("$recycle.bin", "system volume information"),
        *("__macosx", "icon\r", "lost+found", "@eadir", "#recycle"),
    }
)
# Hidden entries, and the file by which Microsoft Office marks a document as open.
_STARTS = (".", "~$")
# The hidden streams of Windows files become files like these on other systems.
_ENDS = (":zone.identifier", "\uf03azone.identifier", "thumbs.db:encryptable")


def is_system_file(name: str) -> bool:
    """Return whether a file or folder of this name is hidden or is a system's own."""
    lower = name.lower()
    return lower.startswith(_STARTS) or lower in _SYSTEM_NAMES or lower.endswith(_ENDS)
