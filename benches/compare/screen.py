"""Times the screen through a pseudo-terminal of 200x50."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

from timing import BINARY

FRAME_END = b"\x1b[?2026l"
# The program paces its frames by the answers to this query.
QUERY, ANSWER = b"\x1b[c", b"\x1b[?62c"


class Screen:
    def __init__(self, terminal: int) -> None:
        self.terminal = terminal
        self.last_bytes = b""

    def read(self) -> bytes:
        output = os.read(self.terminal, 1 << 20)
        # A query may have been cut in two.
        recent = self.last_bytes + output
        self.last_bytes = recent[1 - len(QUERY) :]
        os.write(self.terminal, ANSWER * recent.count(QUERY))
        return output

    def wait_for(self, wanted: bytes) -> bytes:
        seen = b""
        while wanted not in seen:
            seen += self.read()
        return seen

    def watch(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                self.read()

    def answer_time(self) -> float:
        """The seconds from a key to its window."""
        start = time.perf_counter()
        os.write(self.terminal, b":")
        self.wait_for(b"Actions")
        seconds = time.perf_counter() - start
        os.write(self.terminal, b"\x1b")
        self.watch(0.1)
        return seconds

    def pause_and_read_generation(self) -> int:
        os.write(self.terminal, b" ")
        self.watch(1.5)
        os.write(self.terminal, b"I")
        text = re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]", b" ", self.wait_for(FRAME_END))
        while not (found := re.search(rb"generation +([1-9][\d,]*)", text)):
            text += re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]", b" ", self.wait_for(FRAME_END))
        return int(found[1].replace(b",", b""))


@contextmanager
def opened(arguments: str) -> Iterator[Screen]:
    """The screen, once its first frame has come."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    child = subprocess.Popen(
        ["setsid", "--ctty", BINARY, *arguments.split()],
        stdin=theirs,
        stdout=theirs,
        env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"},
    )
    try:
        screen = Screen(ours)
        screen.wait_for(FRAME_END)
        yield screen
    finally:
        child.kill()
        child.wait()
        os.close(ours)
        os.close(theirs)
