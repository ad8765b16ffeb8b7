"""Writes crates/table/tests/files with openpyxl and XlsxWriter.

It needs the packages of fuzz/requirements.txt. The files are checked in, so no test runs it.
"""

from pathlib import Path

import openpyxl
import xlsxwriter

FOLDER = Path(__file__).parent.parent / "crates/table/tests/files"


def by_openpyxl(name: str, rows: list[list[object]], merged: list[str]) -> None:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(FOLDER / name)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    by_openpyxl("merged.xlsx", [["Trips"], ["A", "B", 1], [None, "C", 2], [7, None, 3]], ["A1:C1", "A2:A3", "A4:B4"])
    # openpyxl stores no result for a formula, and XlsxWriter stores 0.
    by_openpyxl("formula-empty.xlsx", [[1, 2], [3, "=A1+B1"]], [])
    with xlsxwriter.Workbook(FOLDER / "formula-zero.xlsx") as workbook:
        worksheet = workbook.add_worksheet()
        worksheet.write_column("A1", [1, 3])
        worksheet.write_column("B1", [2, "=A1+B1"])
