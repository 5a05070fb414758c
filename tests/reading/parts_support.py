"""What a part says about its asides and pages, as text."""

from itertools import accumulate, pairwise


def spans(part):
    return list(pairwise(accumulate(part.sizes, initial=0)))


def asides(part):
    return [(part.text[aside.start : aside.end].decode(), aside.kind.label) for aside in part.asides]


def own_texts(part):
    """Each document without its asides, and with single spaces."""
    data = bytearray(part.text)
    for start, end, _ in part.asides:
        data[start:end] = b" " * (end - start)
    return [" ".join(data[start:end].decode().split()) for start, end in spans(part)]
