"""`/exercises`: not built yet."""


def page() -> None:
    raise NotImplementedError
