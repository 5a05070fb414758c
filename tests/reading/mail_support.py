"""Messages built in memory, as MIME and as Outlook saves them."""

import struct
from email.message import EmailMessage

from parts_support import asides, own_words
from reading_support import parts_of

HEAD = "From: Ann Reed <Ann@example.org>\nMessage-ID: <1@example.org>\n"
ENVELOPE = "From ann@example.org Mon Jan  1 10:00:00 2001\n"


def raw(body, subject="Re: Roof", subtype="plain"):
    return f"{HEAD}Subject: {subject}\nContent-Type: text/{subtype}; charset=utf-8\n\n{body}\n"


def with_attachments(*attachments):
    """Return a message with attachments, each given as its name, media type and bytes."""
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann Reed <Ann@example.org>", "Roof"
    message.set_content("See the file.")
    for name, media_type, data in attachments:
        message.add_attachment(data, *media_type.split("/"), filename=name)
    return message.as_bytes()


def by_kind(part):
    """Return the words of a part by the label of their aside, or by "own"."""
    words = {"own": own_words(part).split()}
    for text, label in asides(part):
        words.setdefault(label, []).extend(text.split())
    return {label: " ".join(each) for label, each in words.items()}


def body_by_kind(body, subject="Re: Roof", subtype="plain"):
    words = by_kind(parts_of("a.eml", raw(body, subject, subtype))[0])
    return words | {"own": words["own"].removeprefix(subject).strip()}


def _storage(properties, header_size):
    """Return the streams for Outlook properties, which are texts, bytes or numbers by their ids."""
    table, streams = bytes(header_size), {}
    for number, value in properties.items():
        kind = {str: 0x1F, bytes: 0x102, int: 0x03}[type(value)]
        table += struct.pack("<HHIQ", kind, number, 6, value if kind == 0x03 else 0)
        if kind != 0x03:
            streams[f"__substg1.0_{number:04X}{kind:04X}"] = value.encode("utf-16-le") if kind == 0x1F else value
    return streams | {"__properties_version1.0": table}


def outlook(properties, recipients=(), attachments=()):
    tree = _storage(properties, 32)
    for prefix, storages in (("recip", recipients), ("attach", attachments)):
        tree |= {f"__{prefix}_version1.0_#{at:08X}": _storage(each, 8) for at, each in enumerate(storages)}
    return _compound_file(tree)


_END, _NONE = 0xFFFFFFFE, 0xFFFFFFFF


def _compound_file(tree):
    """Return an OLE file for nested dictionaries of short streams, which all go into its mini stream."""

    def append(data, store, table, size):
        first, count = len(table), -(-len(data) // size)
        store += data.ljust(count * size, b"\0")
        table += [*range(first + 1, first + count), _END][:count]
        return first if count else _END

    def add(children):
        previous = _NONE
        for name, value in children.items():
            if isinstance(value, dict):
                entries.append((name, 1, previous, add(value), 0, 0))
            else:
                entries.append((name, 2, previous, _NONE, append(value, mini, mini_table, 64), len(value)))
            previous = len(entries) - 1
        return previous

    def packed(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers).ljust(512, b"\xff")

    entries, mini, mini_table, sectors, table = [None], bytearray(), [], bytearray(), [0xFFFFFFFD]
    entries[0] = ("Root Entry", 5, _NONE, add(tree), append(mini, sectors, table, 512), len(mini))
    directory = b"".join(
        struct.pack("<64sHBB3I36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _NONE, *links)
        for name, kind, *links in entries
    )
    directory_at, mini_table_at = (append(each, sectors, table, 512) for each in (directory, packed(mini_table)))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16)
    header += struct.pack("<5H6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, directory_at, 0, 4096, mini_table_at, 1, _END, 0, 0)
    return header.ljust(512, b"\xff") + packed(table) + bytes(sectors)
