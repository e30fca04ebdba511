"""Stands in for a library that only the server of 0.1.0 imports. No test has it send a push."""


class WebPushException(Exception):  # noqa: N818 - the library's own name
    pass


def webpush(*_, **__):
    raise NotImplementedError
