"""`/lecture`: not built yet."""


def page() -> None:
    raise NotImplementedError
