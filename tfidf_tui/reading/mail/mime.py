"""Cutting a raw message into its MIME parts.

The standard parser looks at every line in Python, which takes most of the time of reading mail. Here only the cutting
is done by patterns. Parameters and transfer encodings are still left to the standard `Message`.
"""

import re
from email.message import Message
from functools import lru_cache

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.limits import MIME_NESTING
from tfidf_tui.reading.mail.framing import HEADER_BLOCK
from tfidf_tui.reading.mail.headers import header_text

_USED_HEADER = re.compile(
    rb"\n(from|subject|date|to|cc|list-id|list-post|x-mailing-list|mailing-list|in-reply-to|references"
    rb"|content-(?:type|disposition|transfer-encoding))[ \t]?:(.*+(?:\n[ \t].*+)*+)",
    re.IGNORECASE,
)
_UNENCODED = (b"", b"7bit", b"8bit", b"binary")


class Entity:
    """A message or one of its parts."""

    def __init__(self, data: bytes, default_type: bytes = b"text/plain", depth: int = 0) -> None:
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
        content_type = self.headers.get("content-type", default_type)
        self.type, self.charset, self._boundary, self.name, self.is_attached = _described(
            content_type, self.headers.get("content-disposition", b"")
        )

    def body(self) -> bytes:
        """Return the body without its transfer encoding."""
        transfer_encoding = self.headers.get("content-transfer-encoding", b"").lower()
        if transfer_encoding in _UNENCODED:
            return self._raw_body
        message = Message()
        message["content-transfer-encoding"] = transfer_encoding.decode("latin-1")
        message.set_payload(self._raw_body.decode("ascii", "surrogateescape"))
        decoded = message.get_payload(decode=True)
        return decoded if isinstance(decoded, bytes) else b""

    def enclosed_message(self) -> "Entity":
        return Entity(self.body().lstrip(), depth=self._depth + 1)

    def parts(self) -> list["Entity"]:
        """Return the parts of a multipart. There are none if its boundary never comes."""
        if not self._boundary or not self.type.startswith("multipart/"):
            return []
        # Splitting by bytes spares compiling a pattern for each boundary.
        bodies: list[list[bytes]] = []
        mark = b"\n--" + self._boundary.encode("latin-1", "replace")
        for piece in (b"\n" + self._raw_body).split(mark)[1:]:
            rest_of_line, _, body = piece.partition(b"\n")
            if rest_of_line.strip() == b"--":
                break
            if not rest_of_line.strip():
                bodies.append([body])
            elif bodies:  # the line only starts like the boundary
                bodies[-1].append(piece)
        default_type = b"message/rfc822" if self.type == "multipart/digest" else b"text/plain"
        return [Entity(mark.join(body).removesuffix(b"\r"), default_type, self._depth + 1) for body in bodies]


@lru_cache(maxsize=1024)
def _described(content_type: bytes, disposition: bytes) -> tuple[str, str, str, str, bool]:
    """Return a part's media type, charset, boundary and file name, and whether it is declared an attachment."""
    message = Message()
    message["content-type"] = content_type.decode("latin-1")  # which keeps every byte
    message["content-disposition"] = disposition.decode("latin-1")
    # Each parameter that is asked for has the whole header parsed again.
    written = (content_type + disposition).lower()
    name = message.get_filename("") if b"name" in written else ""
    charset = message.get_content_charset("") if b"charset" in written else ""
    # A name in the standard form, `filename*=`, comes decoded. Many programs write it like a subject instead.
    if b"name*" not in content_type + disposition or "=?" in name:
        name = header_text(name.encode("latin-1", "replace"), "")
    is_attached = message.get_content_disposition() == "attachment"
    media_type = message.get_content_type().split()[0]
    return media_type, charset, message.get_boundary(""), name, is_attached
