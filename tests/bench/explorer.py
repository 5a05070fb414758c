"""The explorer in a pseudo-terminal of 120×40, from key to paint."""

import statistics
import sys
import time
from itertools import cycle

from corpora import Corpora
from figures import PROGRAM, RATIO_COLUMNS, heading, process, ratio, row, seconds, side_by_side, timed, within
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from terminal import Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("is starting")
Empty().run()
"""
# The tables, without the summary above them, the detail below, or the plot.
TABLES = slice(3, 15)
# The values are the limits.
QUERIES = {
    **dict.fromkeys(("water", "the", "king of england", '"salt water"', '"of the"', '"horse cart"~5', "marr*"), 0.05),
    **dict.fromkeys(("*ing", "wom?n|girl", "(cat OR dog) AND NOT fish"), 0.05),
    **dict.fromkeys(("e*", "*"), 0.2),
}
# When the number of rows changes, Textual draws the scroll bar two frames after them.
WITHOUT_SCROLL_BAR = slice(-2)
LOADED = "tokens ─"


def median(terminal: Terminal, keys: str, lines: slice = slice(None), times: int = 9) -> float:
    return statistics.median(terminal.press(keys, lines) for _ in range(times))


def whole_query(terminal: Terminal, query: str) -> float:
    """An open bracket keeps the query from running until its last key, so that none of it is remembered."""
    terminal.press(f"({query}")
    return terminal.press(")", TABLES, WITHOUT_SCROLL_BAR)


def first_frame(*command: object, text: str = "is starting") -> float:
    with Terminal(*command) as terminal:
        return terminal.wait_for(text)[0]


def idle_share(terminal: Terminal) -> str:
    before = terminal.cpu_seconds()
    time.sleep(20)
    return f"{(terminal.cpu_seconds() - before) / 20:.1%}"


def sort_with_visidata(path: object) -> float:
    import visidata

    sheet = visidata.vd.openSource(visidata.Path(str(path)))
    visidata.vd.sync(sheet.reload())
    column = sheet.column("idf")
    column.type = float
    sheet._ordering = [(column, True)]  # as its own sort command does
    return seconds(lambda: visidata.vd.sync(sheet.sort()))


def against_peers(corpora: Corpora) -> None:
    heading("The explorer beside its peers", *RATIO_COLUMNS)
    ours, empty, usable = side_by_side(
        lambda: first_frame(PROGRAM, "--demo"),
        lambda: first_frame(sys.executable, "-c", EMPTY_APP),
        lambda: first_frame(PROGRAM, "--demo", text=LOADED),
    )
    ratio("First frame", ours, "an empty Textual app", empty, 1 / 1.5, 1 / 1.2)
    ratio("First table of the samples", usable, "an empty Textual app", empty, None)

    counts = CountVectorizer().fit_transform(corpora.texts("dictionary"))
    with Terminal(PROGRAM, corpora.table()) as terminal:
        terminal.wait_for(LOADED)
        terminal.press("jjjjj\rj")
        tick, refit = side_by_side(
            lambda: terminal.press(" "), timed(lambda: TfidfTransformer().fit_transform(counts)), runs=21
        )
    ratio("A tick at 126,000 documents", tick, "`TfidfTransformer`, no painting", refit, 2, 5)

    table, terms = corpora.growing(100_000, 8), corpora.work / "terms.csv"
    process(PROGRAM, "vocab", table, "-o", terms)()
    with Terminal(PROGRAM, table) as terminal:
        terminal.wait_for(LOADED)
        terminal.press("v")
        keys = cycle("ic")
        sort = statistics.median(terminal.press(next(keys), TABLES) for _ in range(10))
    ratio("Sorting 1,000,000 terms", sort, "VisiData, no painting", sort_with_visidata(terms), 20, 100)


def views(corpora: Corpora) -> None:
    heading("Each view at 126,000 documents, 40 MB", "Key to paint", "Time", "Limit")
    with Terminal(PROGRAM, corpora.table()) as terminal:
        within("From start to the first table", terminal.wait_for(LOADED)[0])
        terminal.press("jjjjj\rj")
        within("Move the cursor", statistics.median(terminal.press(key) for key in "jkjkjk"), 0.05)
        within("Untick or tick all", median(terminal, "*", times=4), 1)
        terminal.press("/year<1950\ra")
        terminal.press("\x1b")
        for name, keys, limit in (
            ("Vocabulary", "v", None),
            ("Compare", "2", 0.1),
            ("Groups", "3", None),
            ("Neighbours", "4", 0.1),
            ("Matrix", "5", None),
        ):
            within(f"Open {name}", terminal.press(keys, TABLES))
            if name != "Vocabulary":
                terminal.press("\x1b")
            within(f"A tick in {name}", median(terminal, " ", TABLES, times=15), limit)
        terminal.press("6")
        time.sleep(1)  # Phrase breaks are found while a person starts to type.
        for query, limit in QUERIES.items():
            within(f"Search for `{query}`".replace("|", r"\|"), whole_query(terminal, query), limit)
            terminal.press("\x15")
        terminal.press("water\r\x1b")
        within("A tick in Search", median(terminal, " ", TABLES, times=15), 0.05)
        terminal.press("L/\x15")
        within("Collocates of `who`, 10,600 hits", whole_query(terminal, "who"), 0.1)
        terminal.press("\x15")
        within("Collocates of `which`, 25,000 hits", whole_query(terminal, "which"), 0.1)
        terminal.press("\r1/water\r")
        opening = []
        for _ in range(5):
            terminal.send("\r")
            opening += terminal.wait_for("occurrences")
            terminal.press("\x1b")
        within("Context, in the whole set", statistics.median(opening), 0.05)
        row("CPU while idle and watching", idle_share(terminal), "")
    with Terminal(sys.executable, "-c", EMPTY_APP) as terminal:
        terminal.wait_for("is starting")
        row("The same in an empty Textual app", idle_share(terminal), "")
    with Terminal(PROGRAM, corpora.long_document()) as terminal:
        terminal.wait_for(LOADED)
        within("Open the reader on 100 MB", terminal.press("R"))
        within("Go to its end", terminal.press("G"))
    with Terminal(PROGRAM, corpora.growing(10_000, 3)) as terminal:
        terminal.wait_for(LOADED)
        terminal.press("4")
        within("The heat map of 10,000 documents", terminal.press("v"))
        terminal.send("v")
        within("Their tree", terminal.wait_for("k = 2")[0])
    with Terminal(PROGRAM, folder := corpora.small_files()) as terminal:
        terminal.wait_for(LOADED)
        terminal.press("j")
        terminal.send("")
        (folder / "new.txt").write_text("a new file")
        try:
            within("A new file joins 6,000 others", terminal.wait_for("new.txt appeared")[0], 1)
        finally:
            (folder / "new.txt").unlink()


def at_a_gigabyte(corpora: Corpora) -> None:
    heading("1 GB in 1,000,000 documents", "Key to paint", "Figure", "Limit")
    table = corpora.growing(1_000_000, 3)
    started = time.perf_counter()
    with Terminal(PROGRAM, table) as terminal:
        terminal.wait_for("esc cancels")
        answers, keys = [], cycle("21")
        while "1,000,000 of" not in terminal.text:
            answers.append(terminal.answer_time(next(keys)))
        within("Opening, while keys are pressed", time.perf_counter() - started)
        within("A key meanwhile, 95th percentile", statistics.quantiles(answers, n=20)[-1], 0.05)
        within("A key meanwhile, the slowest", max(answers))
        terminal.press("21")
        time.sleep(3)
        terminal.press("j")
        within("A tick", median(terminal, " "), 0.05)
        terminal.press("-")
        within("Tick all", terminal.press("+"), 1)
        within("Peak memory", terminal.peak_memory, 6e9)
        within("Quit", terminal.quit_time(), 1)
    quits = []
    for moment in (1, 5, 12, 20):
        with Terminal(PROGRAM, table) as terminal:
            until = time.perf_counter() + moment
            terminal.wait_for("esc cancels")
            while time.perf_counter() < until:
                terminal.answer_time("?")
            quits.append(terminal.quit_time())
    within("Quit while opening, the slowest of four moments", max(quits), 1)
