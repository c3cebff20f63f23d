"""Ways for the proxy to misbehave."""

import json
from collections.abc import Callable

from support.proxy import Exchange, Fault, Request, failure


def only(applies: Callable[[Request], bool], fault: Fault) -> Fault:
    """`fault` for some requests; the rest are forwarded."""
    return lambda exchange: fault(exchange) if applies(exchange.asked) else exchange.forward()


def never_answers(exchange: Exchange) -> None:
    exchange.hang()


def hangs_after_the_headers(exchange: Exchange) -> None:
    exchange.begin()
    exchange.hang()


def closes_the_connection(exchange: Exchange) -> None:
    exchange.hang_up()


def ends_at_once(exchange: Exchange) -> None:
    """A proper 200 with nothing in it."""
    exchange.begin()
    exchange.end()


def is_cut_mid_object(exchange: Exchange) -> None:
    _send_half(exchange)
    exchange.hang_up()


def ends_mid_object(exchange: Exchange) -> None:
    """HTTP sees nothing wrong: only the JSON shows that the rest is missing."""
    _send_half(exchange)
    exchange.end()


def watch_has_expired(exchange: Exchange) -> None:
    """How the API server says that a watch's resource version is too old: a 410 inside a 200."""
    exchange.begin()
    exchange.send(json.dumps({"type": "ERROR", "object": failure(410, "Expired")}).encode() + b"\n")
    exchange.end()


def is_gone(exchange: Exchange) -> None:
    exchange.refuse(410, "Expired")


def _send_half(exchange: Exchange) -> None:
    exchange.begin()
    if exchange.asked.is_watch:
        exchange.send(b'{"type":"MODIFIED","object":{"metadata":{"name":"half')
        return
    with exchange.ask_upstream() as response:
        body = response.read()
    exchange.send(body[: len(body) // 2])
