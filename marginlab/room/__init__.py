"""A room: phones that follow a lecture and answer its questions. See docs/teacher/room.md."""
