"""Child processes, loopback ports and waiting."""

import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

import requests

T = TypeVar("T")

_ports_given: set[int] = set()


def free_port() -> int:
    """A loopback port that nothing listens on, and that was not handed out before."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port: int = listener.getsockname()[1]
        if port not in _ports_given:
            _ports_given.add(port)
            return port


def http_session() -> requests.Session:
    """An HTTP client that ignores the proxies and CA bundles of the environment."""
    session = requests.Session()
    session.trust_env = False
    return session


def wait_until(condition: Callable[[], T | None], what: str, timeout: float = 60) -> T:
    """Returns the first true value of `condition`. The deadline is generous: it is no assertion about speed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
        time.sleep(0.1)
    return value


class Process:
    """A child whose output goes to a file. As a context manager, it is killed on the way out."""

    def __init__(self, command: Sequence[object], log_path: Path, env: Mapping[str, str] | None = None) -> None:
        self.command = [str(word) for word in command]
        self.log_path = log_path
        self._env = env
        log_path.parent.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self) -> None:
        """Starts the command; after `kill`, starts it again."""
        with self.log_path.open("ab") as log:
            self.child = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self._env)

    @property
    def running(self) -> bool:
        return self.child.poll() is None

    def log(self) -> str:
        """Standard output and error so far."""
        return self.log_path.read_text(errors="replace")

    def wait_until(self, condition: Callable[[], T | None], what: str, timeout: float = 60) -> T:
        """Waits through refused connections, but fails at once, with the log, if the process exits."""

        def attempt() -> T | None:
            if not self.running:
                raise RuntimeError(f"{self.command[0]} exited {self.child.returncode}:\n{self.log()[-4000:]}")
            try:
                return condition()
            except (requests.ConnectionError, requests.Timeout):
                return None

        try:
            return wait_until(attempt, what, timeout)
        except TimeoutError as error:
            error.add_note(f"The log of {self.command[0]} ends:\n{self.log()[-4000:]}")
            raise

    def terminate(self) -> int:
        """Sends SIGTERM and returns the exit status."""
        self.child.terminate()
        return self.child.wait(60)

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
