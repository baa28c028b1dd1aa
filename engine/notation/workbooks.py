"""An Excel workbook's sheets, each row as the line that a CSV with tabs would have."""

import csv
import io
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import openpyxl

from threetwofive.common.errors import InputError
from threetwofive.common.wording import printable
from threetwofive.engine.notation.lines import Line, checked_line

MOST_UNPACKED_BYTES = 512 * 2**20


@contextmanager
def _as_a_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and the like.
            yield
    except InputError:
        raise
    except Exception:  # A damaged workbook can raise almost anything.
        raise InputError(
            "That file is not an .xlsx workbook, or is damaged. Save it again as .xlsx or CSV."
        ) from None


def sheets_of(chunks: Iterable[bytes]) -> Iterator[tuple[str, Iterator[Line]]]:
    with tempfile.TemporaryFile() as file:  # A workbook is read from its end, and a pipe has none.
        for chunk in chunks:
            file.write(chunk)
            _check_size(file.tell())
        with _as_a_workbook():
            _check_size(sum(part.file_size for part in zipfile.ZipFile(file).infolist()))
            values, formulas = (
                openpyxl.load_workbook(file, read_only=True, data_only=is_values)
                for is_values in (True, False)
            )
        with closing(values), closing(formulas):
            for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
                yield printable(sheet.title), _rows(sheet, twin)


def _check_size(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise InputError(
            f"A workbook may unpack to at most {MOST_UNPACKED_BYTES >> 20} MiB. Save it as CSV."
        )


def _rows(values: Any, formulas: Any) -> Iterator[Line]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs state too few rows.
    rows = enumerate(zip(values.values, formulas.values, strict=True), 1)
    while True:
        with _as_a_workbook():
            number, (row, typed) = next(rows, (0, ((), ())))
        if not number:
            return
        # Excel takes a hand that starts with - for a formula, and an unsaved one has no value.
        cells = [
            formula if value is None or str(value).startswith("#NAME") else value
            for value, formula in zip(row, typed, strict=True)
        ]
        yield checked_line(number, _as_line(["" if c is None else str(c) for c in cells]))


def _as_line(cells: list[str]) -> str:
    if not any(cells[1:]):
        return " ".join("".join(cells).splitlines())
    line = io.StringIO()
    csv.writer(line, delimiter="\t").writerow(" ".join(cell.splitlines()) for cell in cells)
    return line.getvalue().rstrip("\r\n")
