"""Logs and metrics. Neither holds an address, a name, a token or an order."""

import logging
import sys
from contextlib import suppress

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

log = structlog.stdlib.get_logger("everylastcity")


class _ErrorStream(structlog.WriteLogger):
    """Drops a line that cannot be written, so that a log on a full disk stops nothing."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    info = warning = error = exception = msg


def log_as_json() -> None:
    """Send this log and libraries' warnings to standard error, one JSON object per line."""
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        [*stamps, structlog.processors.JSONRenderer()],
        logger_factory=lambda *_: _ErrorStream(sys.stderr),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            structlog.processors.JSONRenderer(), foreign_pre_chain=stamps
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING)


class Metrics:
    """This process's Prometheus metrics."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = "method", "route", "status"
        self.requests = Histogram("elc_request_seconds", "Requests.", labels, registry=registry)
        self.turns = Histogram("elc_turn_seconds", "The core's work on turns.", registry=registry)
        self.loads = Counter("elc_game_loads", "Turns that loaded their game.", registry=registry)
        self.failures = Counter("elc_turn_failures", "Turns that failed.", registry=registry)
        self.sockets = Gauge("elc_sockets", "Connected devices.", registry=registry)
        self.games = Gauge("elc_games", "Games in the database.", ["phase"], registry=registry)
        self.halted = Gauge("elc_games_halted", "Games that cannot be played.", registry=registry)
        self.old = Gauge("elc_games_to_upgrade", "Games with earlier rules.", registry=registry)
