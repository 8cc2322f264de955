"""What a student's own program printed, as a piece of work."""

from marginlab.work.pieces import Piece, piece_of, reading

FORMAT = "marginlab-output"
VERSION = 1


def output_piece(printed: str) -> Piece:
    document = {"format": FORMAT, "version": VERSION, "text": printed}
    return piece_of("output", document, len(printed.strip().splitlines()))


def output_in(content: bytes) -> str:
    if not content:
        return ""
    with reading("output", content, FORMAT, VERSION) as document:
        return str(document["text"])
