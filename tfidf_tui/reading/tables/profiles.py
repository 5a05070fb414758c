"""What a column holds, judged from its first cells."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tfidf_tui.reading.tables.cells import filled, is_value

_CELLS_EXAMINED = 100
_CHARACTERS_EXAMINED = 300
_LONGEST_CODE = 400
_FEWEST_WORDS_OF_A_SENTENCE = 4
_PRINTABLE_ASCII = re.compile(r"[!-~]+")
_SIGN_OF_A_CODE = re.compile(r"[\d/@_]")
# Thai, kana and Han put no spaces between words, so two of their characters count as one word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|\w[^\s{_UNSPACED}]*")
_BETWEEN_ITEMS = re.compile(r"[,;|] ?")


class Profile(NamedTuple):
    name: str
    is_empty: bool
    # Whether it has links, addresses or identifiers, which are long but are not words.
    has_codes: bool
    # The characters in its distinct cells, without numbers, dates and codes.
    size: float
    words_a_cell: float
    # Whether its cells are picked from a few options, one or several at a time.
    is_choices: bool
    # Whether nearly every word is capitalised or a number, as in names and addresses.
    is_names: bool
    # Whether a comma or semicolon follows every third word or more, as in keywords and references.
    is_list: bool

    @property
    def is_wordy(self) -> bool:
        """Return whether the cells are as long as sentences."""
        return self.words_a_cell >= _FEWEST_WORDS_OF_A_SENTENCE and not self.is_list

    @property
    def is_freely_written(self) -> bool:
        """Return whether people wrote the cells in their own words, however few."""
        return self.words_a_cell > 1 and not self.is_choices and not self.is_names

    @property
    def is_prose(self) -> bool:
        return self.is_wordy and self.is_freely_written


def profile_of(name: str, cells: Sequence[str]) -> Profile:
    present = filled(cells)
    step = len(present) // _CELLS_EXAMINED + 1
    not_values = [cell for cell in present[::step] if not is_value(cell)]
    written = [cell for cell in not_values if not _is_code(cell)]
    starts = [cell[:_CHARACTERS_EXAMINED] for cell in written]
    words = _WORD.findall("\n".join(starts))
    items = Counter(item for cell in starts for item in _BETWEEN_ITEMS.split(cell))
    # A sentence in capitals is not a name.
    small_words = sum(not word[0].isupper() and word[0].isalpha() for word in words)
    small_words += sum(cell.count(" ") for cell in starts if cell.isupper() and cell.count(" ") > 3)
    return Profile(
        name,
        is_empty=not present,
        has_codes=len(written) < len(not_values),
        size=sum(map(len, set(written))) * step,
        words_a_cell=len(words) / max(len(written), 1),
        is_choices=_are_options(items) or all(cell in name for cell in written),
        is_names=5 * small_words < len(words),
        is_list=3 * (items.total() - len(starts)) >= len(words),
    )


def _is_code(cell: str) -> bool:
    return len(cell) < _LONGEST_CODE and bool(_PRINTABLE_ASCII.fullmatch(cell) and _SIGN_OF_A_CODE.search(cell))


def _are_options(items: Counter[str]) -> bool:
    """Return whether most of the text lies in items that recur. An option does not end as a sentence does."""
    recurring = sum(len(item) * count for item, count in items.items() if count > 1 and not item.endswith((".", "!")))
    return 2 * recurring > sum(len(item) * count for item, count in items.items())
