"""Excel and OpenDocument workbooks: a table for each sheet."""

import io
import re
from collections.abc import Sequence

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.office.packages import check_package
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import as_texts
from tfidf_tui.reading.tables.grid import grid_part

_NAME_OF_NOTES = re.compile(
    r"read[ _-]?me|notes?|about|info(?:rmation)?|instructions?|meta ?data|legend|key|code ?book|(?:data )?dictionary"
    r"|cover|contents|overview|lies ?mich|hinweise|lisez[ -]?moi|l[eé][ae]me|leggimi|leia-?me|lees ?mij|notas",
    re.IGNORECASE,
)


def read(content: Content) -> list[Part]:
    check_package(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content.data))
    except PasswordError:
        raise Unreadable(Fault.LOCKED) from None
    parts = []
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=False)
        if sheet.start is None:
            continue
        hidden = "" if each.visible == SheetVisibleEnum.Visible else "hidden "
        how = f'{extension_of(content.name).upper()}, {hidden}sheet "{each.name}"'
        parts.append(grid_part(map(as_texts, sheet.iter_rows()), how, content.settings))
        parts[-1].member = f"/{each.name}"
    if not parts:
        raise Unreadable(Fault.NO_TEXT, "every sheet is empty")
    if len(parts) == 1:
        parts[0].member = ""
    _tell_of_notes([part for part in parts if not part.skipped])
    return parts


def _tell_of_notes(sheets: Sequence[Part]) -> None:
    """Untick a sheet that is named as notes on the others, and tell of one that only looks like notes."""
    tables = [sheet for sheet in sheets if not _is_named_as_notes(sheet)]
    if not tables:
        return
    main = max(tables, key=lambda sheet: len(sheet.text))
    for sheet in sheets:
        name = sheet.member.removeprefix("/")
        is_smaller = len(sheet.text) < len(main.text)
        is_loose_lines = bool(main.fields) and not sheet.fields
        if _is_named_as_notes(sheet) and (is_smaller or is_loose_lines):
            sheet.front_matter = range(len(sheet.sizes))
            sheet.doubts = [f'the sheet "{name}" looks like notes on the workbook, so its rows are not ticked']
        elif is_smaller and is_loose_lines:
            sheet.doubts = [f'the sheet "{name}" is counted, but may be notes; --exclude leaves it out']


def _is_named_as_notes(sheet: Part) -> bool:
    return bool(_NAME_OF_NOTES.fullmatch(sheet.member.strip("/_ ")))
