import gzip

import pytest
from mail_support import ENVELOPE, raw
from reading_support import docx, part_of, pdf, read_batch_with_faulty_parser, read_paths, texts, xlsx, zipped

from tfidf_tui.errors import UsageError
from tfidf_tui.reading import dispatch, formats, load
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.recognition import extension_by_content, with_format
from tfidf_tui.reading.walk import root, walk
from tfidf_tui.settings.options import READ_AS, Settings

MAIL = raw("owl", "Roof")


@pytest.mark.parametrize("name", ["00012.txt", "cur/1709542800.M1P1.host:2,S", "12", "a.msg"])
@pytest.mark.parametrize(
    "data",
    [
        MAIL,
        ENVELOPE + MAIL,
        MAIL.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff\n" + MAIL,
        f"{len(MAIL)}   \n{MAIL}<plist>flags</plist>",
        "From: a@example.org\nSubject: Roof\nDate: Mon, 1 Jan 2001 10:00:00 +0100\n\nowl",
    ],
    ids=["raw", "envelope", "UTF-16", "BOM", "Apple", "few headers"],
)
def test_a_message_under_any_name(name, data):
    part = part_of(name, data)
    assert (texts(part), part.suffixes) == (["Roof\n\nowl"], [""])


def test_a_mailbox_without_an_extension():
    assert part_of("Inbox", f"{ENVELOPE}{MAIL}\n" * 2).suffixes == ["#1", "#2"]


@pytest.mark.parametrize("name", ["a.txt", "a.msg"])
@pytest.mark.parametrize(
    "text",
    [
        "To: all staff\nFrom: the harbour master\n\nThe quay is shut.",
        "To: all staff\nFrom: master@example.org\nDate: 4 March 2024\nSubject: Quay\n\nIt is shut.",
        "From 9:00 to 17:00 in 2024\nNote: shut",
        "Subject: owls\nLines: 14\n\nA sonnet.",
        "Write <html> first.",
        "<b>owl</b>",
    ],
)
def test_text_that_only_resembles_a_format(name, text):
    assert texts(part_of(name, text)) == [text]


@pytest.mark.parametrize(
    "data",
    [
        "<!-- saved -->\n<!DOCTYPE html><p>owl",
        '<?xml version="1.0"?><a>owl</a>',
        rb"{\rtf1\ansi owl}",
        pdf(["owl"]),
        docx("<w:p><w:r><w:t>owl</w:t></w:r></w:p>", ""),
        xlsx(One=[["id", "text"], [1, "owl"]]),
        zipped({"a.txt": "owl"}),
        gzip.compress(b"<html>owl"),
    ],
    ids=["html", "xml", "rtf", "pdf", "docx", "xlsx", "zip", "gzip"],
)
def test_other_formats_by_content(data):
    assert texts(part_of("download", data)) == ["owl"]


@pytest.mark.parametrize(
    ("start", "extension"),
    [
        (b"WEBVTT\n\n", "vtt"),
        (b"1\r\n00:00:00,000 --> 00:00:02,500\r\n", "srt"),
        (b'{\n "cells": [\n  {\n   "cell_type": "code"', "ipynb"),
        (b"% draft\n\\documentclass{article}", "tex"),
        (b"TY  - JOUR\nTI  - Owls", "ris"),
        (b"\nPMID- 12\nOWN - NLM", "ris"),
        (b"FN Clarivate Analytics Web of Science\r\nVR 1.0\r\nPT J\r\nAU Reed, A", "ris"),
        (b"@article{k0,\n title={Owls}}", "bib"),
    ],
)
def test_the_starts_of_small_formats(start, extension):
    assert extension_by_content("a.txt", start) == extension


def test_a_wrong_guess_is_read_as_text(monkeypatch):
    real = formats.reader
    monkeypatch.setattr(formats, "reader", lambda format: real("zip" if format == "subtitles" else format))
    assert texts(part_of("a.txt", "WEBVTT is a format.")) == ["WEBVTT is a format."]


def test_a_telling_extension_wins_over_content():
    assert part_of("a.md", MAIL).how.startswith("Markdown")
    assert "binary" in str(part_of("a.jar", zipped({"a.txt": "owl"})).skipped)


def test_read_as_overrides_both():
    assert texts(part_of("a.eml", MAIL, read_as="text")) == [MAIL]
    assert texts(part_of("a.pdf", "To: all\n\nowl", read_as="mail")) == ["owl"]
    assert part_of("a.txt", f"{ENVELOPE}{MAIL}\n" * 2, read_as="mail").suffixes == ["#1", "#2"]
    assert texts(part_of("a.txt.gz", gzip.compress(b"id,text\n1,owl"), read_as="csv")) == ["owl"]
    assert texts(part_of("a.jar", zipped({"a.md": "*owl*"}), read_as="zip")) == ["owl"]


def test_read_as_reaches_every_format():
    chosen = (with_format(Content("a", b"", Settings().changed(read_as=each), None)).name for each in READ_AS)
    assert set(map(formats.format_of, chosen)) == set(formats.EXTENSIONS)


def test_a_table_option_makes_a_named_text_file_a_table(tmp_path):
    (table := tmp_path / "saved.txt").write_text("PT\tAB\nJ\towl\nJ\then\n")
    (prose := tmp_path / "notes.txt").write_text("A fox ran.")
    (message := tmp_path / "mail.txt").write_text(MAIL)

    def read(*paths, column="AB"):
        settings = Settings().changed(text_column=column)
        sources = load.read_files(walk(list(map(root, paths))), settings, named=list(map(root, paths)))
        return [(source.file.name, texts(source.parts[0])) for source in sources]

    assert [each for _, each in read(table, prose, message)] == [["owl", "hen"], ["A fox ran."], ["Roof\n\nowl"]]
    assert read(tmp_path)[-1] == (table.as_posix(), [table.read_text()])
    with pytest.raises(UsageError, match='no column "Abstract"'):
        read(table, column="Abstract")


def test_only_plain_content_is_read_in_the_calling_process(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("hen")
    (tmp_path / "b.txt").write_text("<html>owl")
    read_here, real = [], dispatch.read_content
    monkeypatch.setattr(dispatch, "read_content", lambda content: read_here.append(content.data) or real(content))
    assert [texts(source.parts[0]) for source in read_paths(tmp_path)] == [["hen"], ["owl"]]
    assert read_here == [b"hen"]


def test_mail_under_plain_names_gets_every_core(tmp_path, monkeypatch):
    sizes, pool = [], load.Pool
    monkeypatch.setattr(load, "Pool", lambda size: sizes.append(size) or pool(1))
    monkeypatch.setattr(load, "CORES", 8)
    (tmp_path / "1.txt").write_text(MAIL)
    read_paths(tmp_path)
    assert sizes == [8]


def test_a_crash_is_not_blamed_on_the_file_before(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "read_batch", read_batch_with_faulty_parser)
    for name, value in {"CORES": 1, "_BATCHES_A_CORE": 1, "IN_PROCESS_FILES": 0}.items():
        monkeypatch.setattr(load, name, value)
    (tmp_path / "a.txt").write_text("<html>owl")
    (tmp_path / "b.txt").write_text("CRASH")
    page, crashed = (source.parts[0] for source in read_paths(tmp_path))
    assert (texts(page), "crashed" in str(crashed.skipped)) == (["owl"], True)
