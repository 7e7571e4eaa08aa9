"""btlab's processes, and the messages to and from them. src/lab/env-server.ts describes them."""

import contextlib
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

PROTOCOL = 3
HEADER = struct.Struct("<II")

Message = tuple[dict[str, Any], bytes]


class BtlabError(RuntimeError):
    """btlab is missing, has refused something, or has died."""


def find_btlab() -> list[str]:
    """The one that BTLAB names, or else the one in the nearest node_modules, or else the one on the path."""
    folders = [str(folder / "node_modules" / ".bin") for folder in [Path.cwd(), *Path.cwd().parents]]
    found = os.environ.get("BTLAB") or shutil.which("btlab", path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if not found:
        raise BtlabError("btlab was not found. Install it with npm, or set BTLAB to the path of its command.")
    return ["node", found] if found.endswith(".js") else [found]


class Process:
    def __init__(self, flags: Sequence[str]) -> None:
        command = find_btlab()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own, it outlives a Ctrl-C that Python catches. It still ends when its input does.
            self.popen = subprocess.Popen(
                [*command, "env", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise BtlabError(f"btlab could not be started as {' '.join(command)}: {error.strerror}.") from None
        self.close = weakref.finalize(self, _stop, self.popen, self._log, os.getpid())

    def send(self, request: dict[str, Any], data: bytes) -> None:
        assert self.popen.stdin
        text = json.dumps(request).encode() if request else b""
        # If it has died, reading says how.
        with contextlib.suppress(OSError):
            self.popen.stdin.write(HEADER.pack(len(text), len(data)) + text + data)
            self.popen.stdin.flush()

    def receive(self) -> Message:
        text_size, data_size = HEADER.unpack(self._read(HEADER.size))
        return json.loads(self._read(text_size)) if text_size else {}, self._read(data_size)

    def _read(self, size: int) -> bytes:
        assert self.popen.stdout
        data: bytes = self.popen.stdout.read(size)
        if len(data) == size:
            return data
        status = self.popen.wait()
        self._log.seek(0)
        said = self._log.read().decode(errors="replace").strip()
        raise BtlabError(in_our_words(said) if status == 2 else f"btlab has died, with status {status}. {said}".strip())


class Connection:
    """Starts a process for each list of flags. They all work on their messages at once."""

    def __init__(self, flags: Sequence[Sequence[str]]) -> None:
        self.processes = [Process(own) for own in flags]
        self.greeting = self._exchange(self.processes, [])[0][0]
        if self.greeting.get("protocol") != PROTOCOL:
            self.close()
            raise BtlabError(
                f"This package does not go with btlab {self.greeting.get('btlab')}. Install the one in it."
            )

    def ask(self, messages: Sequence[Message]) -> list[Message]:
        """The first message is for the first process, and so on."""
        if not self.processes[0].close.alive:
            raise BtlabError("This environment is closed.")
        replies = self._exchange(self.processes[: len(messages)], messages)
        for reply, _ in replies:
            if "error" in reply:
                raise BtlabError(reply["error"])
        return replies

    def close(self) -> None:
        for process in self.processes:
            process.close()

    def _exchange(self, processes: Sequence[Process], messages: Sequence[Message]) -> list[Message]:
        try:
            for process, message in zip(processes, messages, strict=False):
                process.send(*message)
            return [process.receive() for process in processes]
        except BaseException:
            # Half of a message may be left, which would be taken for the next reply.
            self.close()
            raise


def in_our_words(message: str) -> str:
    """A usage error names a flag, and the user gave an option."""
    return re.sub(r"^error: option '--([\w-]+) [^']*' ", lambda flag: flag[1].replace("-", "_") + ": ", message)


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
