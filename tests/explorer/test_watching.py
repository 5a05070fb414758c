"""Real changes on disk, while the explorer runs."""

import shutil
from pathlib import Path

from explorer_support import exploring

from tfidf_tui import Collection
from tfidf_tui.session import loading


def equals_a_fresh_run(user, *paths, **options):
    shown = Collection(user.main.controller.session)
    return len(shown) and shown.terms(n=0).rows() == Collection.open(*paths, **options).terms(n=0).rows()


async def test_files_join_change_and_leave_and_only_they_are_read(birds, monkeypatch):
    async with exploring("birds", watch=True) as user:
        read, read_files = [], loading.read_files
        monkeypatch.setattr(loading, "read_files", lambda files, *more: read.extend(files) or read_files(files, *more))
        await user.press("down", "space")
        (birds / "d.txt").write_text("The lark sang.")
        await user.until(lambda: "d.txt changed" in user.screen)
        assert "▲1" in user.line_with(" wren  ")
        (birds / "b.txt").write_text("An edit does not tick it.")
        (birds / "e.txt").write_text("The owl again.")
        (birds / "c.txt").unlink()
        await user.until(lambda: "e.txt" in user.screen and "c.txt  " not in user.screen)
        assert {file.name for file in read} == {"birds/b.txt", "birds/d.txt", "birds/e.txt"}
        assert equals_a_fresh_run(user, "birds", exclude="b.txt")


async def test_a_save_by_renaming_and_a_half_written_file(birds):
    async with exploring("birds/a.txt", "birds/b.txt", watch=True) as user:
        (birds / "a.txt").rename(birds / "a.txt~")
        with (birds / "a.txt").open("w") as stream:
            print("lark lark", file=stream, flush=True)
            await user.until(lambda: "lark" in user.screen)
            print("kite kite kite", file=stream)
        await user.until(lambda: "kite" in user.screen)
        assert equals_a_fresh_run(user, "birds/a.txt", "birds/b.txt")


async def test_a_burst_of_a_thousand_changes(birds):
    async with exploring("birds", watch=True) as user:
        for number in range(1000):
            (birds / f"{number % 400}.txt").write_text(f"owl word{number}")
        await user.until(lambda: user.working.size == 404 and equals_a_fresh_run(user, "birds"))
        assert "404 of 404" in user.screen


async def test_a_folder_that_is_replaced_is_still_watched(birds):
    async with exploring("birds", watch=True) as user:
        shutil.rmtree(birds)
        await user.until(lambda: not user.working.size)
        birds.mkdir()
        (birds / "new.txt").write_text("lark")
        await user.until(lambda: user.working.size == 1)
        (birds / "newer.txt").write_text("kite")
        await user.until(lambda: user.working.size == 2)
        assert equals_a_fresh_run(user, "birds")


async def test_the_folder_above_may_be_replaced_too(birds):
    (birds / "in").mkdir()
    (birds / "in" / "a.txt").write_text("owl")
    async with exploring("birds/in", watch=True) as user:
        shutil.rmtree(birds)
        await user.until(lambda: not user.working.size)
        (birds / "in").mkdir(parents=True)
        (birds / "in" / "b.txt").write_text("lark")
        await user.until(lambda: user.working.size)
        assert user.rows() == ["lark"]


async def test_an_edited_stop_list_takes_effect(birds):
    Path("stop.txt").write_text("the")
    async with exploring("birds", watch=True, stop_words="stop.txt") as user:
        await user.press("G", "space")
        Path("stop.txt").write_text("owl")
        await user.until(lambda: "owl" not in user.rows())
        await user.press("u")
        assert equals_a_fresh_run(user, "birds", stop_words="stop.txt")


async def test_the_reader_keeps_its_place_when_another_file_changes(birds):
    (birds / "z.txt").write_text("owl\n" * 500)
    async with exploring("birds") as user:
        await user.press("G", "enter", "R", *"n" * 10)
        (birds / "0.txt").write_text("a new first file")
        await user.press("f5")
        assert "6 of 6" in user.screen and "owl · 11 of 500" in user.screen


async def test_an_export_into_a_ticked_folder_arrives_unticked(birds):
    async with exploring("birds", watch=True) as user:
        await user.answer("e", "birds/out.md")
        await user.until(lambda: "☐ out.md" in user.screen)
        assert "4 of 5" in user.screen and Path("birds/out.md").exists()


async def test_where_it_cannot_watch_it_says_so_and_carries_on(birds, monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr("watchfiles.watch", refuse)
    async with exploring("birds", watch=True) as user:
        await user.until(lambda: "cannot watch the files (OS file watch limit reached)" in user.screen)
        (birds / "e.txt").write_text("lark")
        await user.press("f5")
        assert "5 of 5" in user.screen and "not watching" in user.screen


async def test_the_vocabulary_does_not_grow_with_the_number_of_edits(birds):
    async with exploring("birds") as user:
        for edit in range(40):
            (birds / "a.txt").write_text(" ".join(f"w{edit}x{number}" for number in range(2000)))
            await user.press("f5")
        assert len(user.working.index.terms) < 30_000 and equals_a_fresh_run(user, "birds")


async def test_a_table_that_is_empty_for_a_moment_keeps_its_ticks(birds):
    table = birds / "t.csv"
    table.write_text("text\nthe red fox\nthe grey wolf\n")
    async with exploring("birds/t.csv", watch=True) as user:
        await user.press("down", "space")
        with table.open("w") as stream:
            await user.until(lambda: not len(user.working.corpus))
            stream.write("text\nthe new lamb\nthe red fox\nthe grey wolf\n")
        await user.until(lambda: len(user.working.corpus) == 3)
        await user.press("ctrl+s", "enter")
    assert Collection.open("workspace.tfidf").names == ["birds/t.csv#1", "birds/t.csv#2"]
