"""Looking at a part's asides, and at the words outside them."""

from itertools import accumulate, pairwise


def spans(part):
    return list(pairwise(accumulate(part.sizes, initial=0)))


def asides(part):
    """Return the text and the kind of each aside, which must be in order and not empty."""
    done = 0
    for start, end, _ in part.asides:
        assert done <= start < end <= len(part.text)
        done = end
    return [(part.text[start:end].decode(), kind.label) for start, end, kind in part.asides]


def own_texts(part):
    """Return each document without its asides, and with single spaces."""
    data = bytearray(part.text)
    for start, end, _ in part.asides:
        data[start:end] = b" " * (end - start)
    return [" ".join(data[start:end].decode().split()) for start, end in spans(part)]


def own_words(part):
    return " ".join(own_texts(part))
