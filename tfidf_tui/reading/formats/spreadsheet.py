"""Excel and OpenDocument workbooks: a table for each sheet."""

import io

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.packages import check_package
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import as_texts
from tfidf_tui.reading.tables.grid import grid_part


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
    return parts
