"""What a reader is given."""

from collections.abc import Mapping
from typing import NamedTuple

from tfidf_tui.reading.causes import Cause
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.settings.options import Settings


class Content(NamedTuple):
    """The bytes of a file, of an archive's member or of an attachment."""

    # Its extension picks the reader. One is added where the content or `--read-as` decides the format.
    name: str
    data: bytes
    settings: Settings
    allowance: Allowance
    # The file's path and the members that lead here, by which a crash is traced to its place.
    place: str = ""
    # The places that have already crashed or hung a worker, with the cause.
    failures: Mapping[str, Cause] = {}
    depth: int = 0
