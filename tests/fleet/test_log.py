"""The log of mana's server."""

import contextlib
import os
import re
import subprocess
import time

from rig import MANA, PROBES, Case, Server, wait_until


class Log(Case):
    def test_it_shows_the_full_send_buffer_joins_and_refusals(self) -> None:
        server = Server(self, "--password=sesame", LD_PRELOAD=PROBES / "full_buffer.so",
                        ASAN_OPTIONS="verify_asan_link_order=0")
        self.bot(server, "--password=sesame")
        server.await_text("warning: the socket's send buffer .* too small .*wmem_max")
        server.await_text(r"info: peer \d+ joined")
        self.bot(server)
        server.await_text(r"info: peer \d+ was refused \(wrong password\)")

    def test_a_rush_is_cut_short_and_counted(self) -> None:
        server = Server(self)
        self.bot(server, "--count=70")
        wait_until(lambda: server.output().count("enters") == 70)
        time.sleep(1)
        output = server.stop()
        dropped = sum(int(count) for count in re.findall(r"(\d+) lines of the log were", output))
        self.assertLess(output.count(" joined"), 70)
        self.assertGreaterEqual(output.count(" joined") + dropped, 70)

    def test_a_reader_that_is_stuck_or_gone_stops_no_server(self) -> None:
        pipe = self.folder() / "log"
        os.mkfifo(pipe)
        reading, filler = (os.open(pipe, way | os.O_NONBLOCK) for way in (os.O_RDONLY, os.O_WRONLY))
        os.set_blocking(reading, True)
        with open(reading) as log, open(pipe, "wb") as errors:
            server = self.enterContext(subprocess.Popen(
                [MANA, "server", "--port=0", "--password=x"], stderr=errors))
            self.addCleanup(server.kill)
            port = next(line for line in log if line.startswith("listening")).split()[-1]
            with contextlib.suppress(BlockingIOError):
                while True:
                    os.write(filler, b".")
            os.close(filler)
            bot = [MANA, "bot", f"--connect=127.0.0.1:{port}"]
            for _ in range(2):  # the second finds out whether the first one's line has stopped it
                self.assert_refuses(1, "wrong password", *bot)
        for _ in range(2):
            self.assert_refuses(1, "wrong password", *bot)
