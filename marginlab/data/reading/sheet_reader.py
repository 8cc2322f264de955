"""Run as a script, so that no workbook can take the server's memory or end its process.

calamine lays out a whole sheet before it tells its size, and aborts if it cannot. This is given a
path on standard input, and answers with the sheets' names, then each one's shape and cells.
"""

import faulthandler
import marshal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

MAX_MEMORY = 400 * 2**20
MAX_SECONDS = 4  # of the processor's time
MAX_WAIT = 30  # seconds on the clock, which a busy server needs more of


def limit_this_process() -> None:
    faulthandler.dump_traceback_later(MAX_WAIT, exit=True)
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: MAX_SECONDS}
        for kind, limit in (limits | {resource.RLIMIT_AS: MAX_MEMORY}).items():
            with suppress(ValueError, OSError):  # a lower limit holds, or the system has none
                resource.setrlimit(kind, (limit, limit))


def answers(path: str, wanted: str | None) -> Iterator[object]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_path(path)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
    yield visible, hidden
    for name in visible + hidden if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (-1, -1)
        yield last_row + 1, last_column + 1
        rows = sheet.to_python(skip_empty_area=False)
        yield [[cell if type(cell) is float else str(cell) for cell in row] for row in rows]


def main() -> None:
    def send(answer: Any) -> None:
        # As bytes, to be read in one piece. Later versions spend long looking for repeated objects.
        marshal.dump(marshal.dumps(answer, 2), sys.stdout.buffer)
        sys.stdout.buffer.flush()

    path, wanted = marshal.load(sys.stdin.buffer)
    limit_this_process()
    try:
        for answer in answers(path, wanted):
            send(answer)
    except MemoryError:
        pass
    except BaseException as error:  # a panic in Rust is no Exception
        send(str(error) or type(error).__name__)


if __name__ == "__main__":
    main()
