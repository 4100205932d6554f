"""Starts the serving process and hands it what to show. No call here waits for it."""

import json
import secrets
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from hexdesk.base.processes import start_part
from hexdesk.export.browser.showing import Showing
from hexdesk.export.words import one_line
from hexdesk.phones import HOST_FLAG
from hexdesk.phones.handover import Handover

_TOKEN_BYTES = 18
_LAST_WORDS_S = 5


class Listening(NamedTuple):
    port: int


class PhoneCount(NamedTuple):
    phones: int


class SharingFailed(NamedTuple):
    cause: str


class PlayerOffer(NamedTuple):
    """`at` is in the map units of the players' map, and `subject` that of the showing they had."""

    sender: str
    name: str
    at: tuple[float, float]
    text: str  # empty if they only point
    subject: tuple[int, int]


SharingNews = Listening | PhoneCount | SharingFailed | PlayerOffer


class Sharing:
    """`heard` is called on another thread. Until `show` is called, nothing listens."""

    def __init__(self, address: str, port: int, heard: Callable[[SharingNews], object]) -> None:
        self._address, self._port, self._heard = address, port, heard
        self._token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._showing: Showing | None = None
        self._due, self._stopped = threading.Event(), False
        self._process = start_part("hexdesk.phones.host", HOST_FLAG, address, str(port))
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._write, self._read)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def link(self) -> str:
        """Once `Listening` has been heard."""
        return f"http://{self._address}:{self._port}/{self._token}/"

    def show(self, showing: Showing | None) -> None:
        """None is the curtain. A showing that has not left yet is dropped."""
        self._showing = showing
        self._due.set()

    def renew(self) -> None:
        """The old link stops working, and its phones are sent away."""
        self._token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._due.set()

    def stop(self) -> None:
        self._stopped = True
        self._due.set()

    def wait(self) -> None:
        """After `stop`, until the process has ended."""
        for thread in self._threads:
            thread.join()

    def _write(self) -> None:
        assert self._process.stdin
        try:
            with suppress(OSError), self._process.stdin as stream:
                pipe = Handover(stream)
                while self._due.wait():
                    self._due.clear()
                    if self._stopped:
                        break
                    pipe.send((self._token, self._showing))
        finally:
            try:
                self._process.wait(_LAST_WORDS_S)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        cause = "the part of hexdesk that serves the phones has stopped; start sharing again"
        with self._process.stdout as lines:
            for event in (json.loads(line) for line in lines if line.startswith(b"{")):
                if event["kind"] == "failed":
                    cause = event["cause"]
                    break
                if event["kind"] == "listening":
                    self._port = event["port"]
                    self._tell(Listening(self._port))
                elif event["kind"] == "count":
                    self._tell(PhoneCount(event["count"]))
                else:
                    name, text = (one_line(event[at], len(event[at])) for at in ("name", "text"))
                    at, subject = tuple(event["at"]), tuple(event["subject"])
                    self._tell(PlayerOffer(event["sender"], name or "A player", at, text, subject))
        self._tell(SharingFailed(cause))
        self.stop()

    def _tell(self, news: SharingNews) -> None:
        if not self._stopped:
            self._heard(news)
