"""One btlab process, and the messages to and from it. src/lab/env-server.ts describes them."""

import contextlib
import json
import os
import shutil
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

PROTOCOL = 1
HEADER = struct.Struct("<II")


class BtlabError(RuntimeError):
    """btlab is missing, has refused something, or has died."""


def find_btlab() -> list[str]:
    """The one that BTLAB names, or else the one in the nearest node_modules, or else the one on the path."""
    folders = [str(folder / "node_modules" / ".bin") for folder in [Path.cwd(), *Path.cwd().parents]]
    found = os.environ.get("BTLAB") or shutil.which("btlab", path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if not found:
        raise BtlabError("btlab was not found. Install it with npm, or set BTLAB to the path of its command.")
    return ["node", found] if found.endswith(".js") else [found]


class Connection:
    def __init__(self, flags: Sequence[str]) -> None:
        command = find_btlab()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own, it outlives a Ctrl-C that Python catches. It still ends when its input does.
            self.process = subprocess.Popen(
                [*command, "env", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise BtlabError(f"btlab could not be started as {' '.join(command)}: {error.strerror}.") from None
        self.close = weakref.finalize(self, _stop, self.process, self._log, os.getpid())
        self.greeting, _ = self._exchange(b"")
        if self.greeting.get("protocol") != PROTOCOL:
            self.close()
            raise BtlabError(
                f"This package does not go with btlab {self.greeting.get('btlab')}. Install the one in it."
            )

    def ask(self, request: dict[str, Any] | None = None, data: bytes = b"") -> tuple[dict[str, Any], bytes]:
        if not self.close.alive:
            raise BtlabError("This environment is closed.")
        text = json.dumps(request).encode() if request else b""
        reply, data = self._exchange(HEADER.pack(len(text), len(data)) + text + data)
        if "error" in reply:
            raise BtlabError(reply["error"])
        return reply, data

    def _exchange(self, message: bytes) -> tuple[dict[str, Any], bytes]:
        assert self.process.stdin
        try:
            self.process.stdin.write(message)
            self.process.stdin.flush()
            text_size, data_size = HEADER.unpack(self._read(HEADER.size))
            return json.loads(self._read(text_size)) if text_size else {}, self._read(data_size)
        except (EOFError, OSError):
            status = self.process.wait()
            self._log.seek(0)
            said = self._log.read().decode(errors="replace").strip()
            self.close()
            raise BtlabError(said if status == 2 else f"btlab has died, with status {status}. {said}".strip()) from None
        except BaseException:
            # Half of a message may be left, which would be taken for the next reply.
            self.close()
            raise

    def _read(self, size: int) -> bytes:
        assert self.process.stdout
        data: bytes = self.process.stdout.read(size)
        if len(data) < size:
            raise EOFError
        return data


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    # A forked copy of Python must leave its parent's btlab alone.
    if os.getpid() != owner:
        return
    process.kill()
    for stream in (process.stdin, process.stdout, log):
        with contextlib.suppress(OSError):
            if stream:
                stream.close()
    process.wait()
