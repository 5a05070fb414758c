"""Looking at the asides of a part that holds one document."""


def asides(part):
    """Return the kind and the text of each aside."""
    return [(aside.kind.label, part.text[aside.start : aside.end].decode()) for aside in part.asides]


def own_words(part):
    """Return the text outside the asides, with one space between its words."""
    text = bytearray(part.text)
    for aside in part.asides:
        text[aside.start : aside.end] = b" " * (aside.end - aside.start)
    return " ".join(text.decode().split())
