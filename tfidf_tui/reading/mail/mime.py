"""Cutting a raw message into its MIME parts.

The standard parser looks at every line in Python, which takes most of the time of reading mail. Here only the cutting
is done by patterns. Parameters and transfer encodings are still left to the standard `Message`.
"""

import re
from email.message import Message

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.limits import MIME_NESTING
from tfidf_tui.reading.mail.framing import HEADER_BLOCK

_USED_HEADER = re.compile(
    rb"\n(from|subject|date|to|cc|list-id|list-post|x-mailing-list|mailing-list|in-reply-to|references"
    rb"|content-(?:type|disposition|transfer-encoding))[ \t]?:(.*+(?:\n[ \t].*+)*+)",
    re.IGNORECASE,
)
_UNENCODED = (b"", b"7bit", b"8bit", b"binary")


class Entity:
    """A message or one of its parts."""

    def __init__(self, data: bytes, default_type: str = "text/plain", depth: int = 0) -> None:
        if depth > MIME_NESTING:
            raise Unreadable(Fault.PAST_A_LIMIT, f"parts inside more than the limit of {MIME_NESTING} others")
        self._depth = depth
        found = HEADER_BLOCK.match(data)
        head = found[0] if found else b""
        self._raw_body = data[len(head) :].removeprefix(b"\r").removeprefix(b"\n")
        # The values are unfolded, but not yet decoded. Of a repeated header, the first counts.
        self.headers = {
            name.decode().lower(): value.replace(b"\r", b"").replace(b"\n", b"").strip()
            for name, value in reversed(_USED_HEADER.findall(b"\n" + head))
        }
        self.mime = Message()
        self.mime.set_default_type(default_type)
        for name in ("content-type", "content-disposition", "content-transfer-encoding"):
            if name in self.headers:
                self.mime[name] = self.headers[name].decode("latin-1")  # which keeps every byte
        self.type = self.mime.get_content_type().split()[0]

    def body(self) -> bytes:
        """Return the body without its transfer encoding."""
        if self.headers.get("content-transfer-encoding", b"").lower() in _UNENCODED:
            return self._raw_body
        self.mime.set_payload(self._raw_body.decode("ascii", "surrogateescape"))
        decoded = self.mime.get_payload(decode=True)
        return decoded if isinstance(decoded, bytes) else b""

    def enclosed_message(self) -> "Entity":
        return Entity(self.body().lstrip(), depth=self._depth + 1)

    def parts(self) -> list["Entity"]:
        """Return the parts of a multipart. There are none if its boundary never comes."""
        boundary = self.mime.get_boundary() if self.type.startswith("multipart/") else None
        if not boundary:
            return []
        # Splitting by bytes spares compiling a pattern for each boundary.
        bodies: list[list[bytes]] = []
        mark = b"\n--" + boundary.encode("latin-1", "replace")
        for piece in (b"\n" + self._raw_body).split(mark)[1:]:
            rest_of_line, _, body = piece.partition(b"\n")
            if rest_of_line.strip() == b"--":
                break
            if not rest_of_line.strip():
                bodies.append([body])
            elif bodies:  # the line only starts like the boundary
                bodies[-1].append(piece)
        default_type = "message/rfc822" if self.type == "multipart/digest" else "text/plain"
        return [Entity(mark.join(body).removesuffix(b"\r"), default_type, self._depth + 1) for body in bodies]
