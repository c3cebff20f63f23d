"""What only a terminal gets: colour, and a progress bar."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest

from support.rollwatch import environment
from support.tools import binary

RED = "\x1b[31m"


def on_terminal(*args, env=None):
    screen, terminal = pty.openpty()
    variables = environment({"TERM": "xterm", **(env or {})})
    with subprocess.Popen([binary(), *args], stdout=terminal, stderr=terminal, env=variables):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with EIO.
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(("env", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_unless_it_is_declined(env, has_colour):
    shown = on_terminal("check", "--demo", env=env)
    assert "CRITICAL" in shown
    assert (RED in shown, "\x1b" in shown) == (has_colour, has_colour)


def test_a_progress_bar_gives_the_size_of_a_dump(tmp_path):
    path = tmp_path / "nodes.yaml"
    path.write_text("apiVersion: v1\nkind: NodeList\nitems: []\n".ljust(2 << 20, "\n"))
    assert "of 2.00 MiB" in on_terminal("check", "--from", path)
