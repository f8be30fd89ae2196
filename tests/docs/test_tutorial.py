"""Plays each step of the tutorial as its page says to, on loopback."""

import os
import signal
import socket
import subprocess
import threading
import unittest

PATIENCE = 60


class Tutorial(unittest.TestCase):
    def start(self, step, *arguments):
        command = [f"{os.environ['TUTORIAL']}_{step}", *arguments]
        game = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        watchdog = threading.Timer(PATIENCE, game.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.addCleanup(game.kill)
        return game

    def expect(self, game, start):
        for line in game.stdout:
            self.assertNotIn("warning", line)
            if line.startswith(start):
                return line
        self.fail(f"{game.args} never printed {start!r}")

    def quit(self, game):
        game.send_signal(signal.SIGINT)
        self.assertEqual(game.wait(), 0)

    def start_pair(self, step, mode):
        server = self.start(step, mode, "127.0.0.1")
        port = self.expect(server, "listening on port").split()[-1]
        return server, self.start(step, "join", f"localhost:{port}")

    def test_one_player_collects_coins(self):
        for game in [self.start(1), self.start(2)]:
            self.expect(game, "your coins: 2")
            self.quit(game)

    def test_a_client_collects_coins_on_a_dedicated_server(self):
        for server, client in [self.start_pair(3, "serve"), self.start_pair(4, "serve")]:
            self.expect(client, "your coins")
            self.expect(server, "their coins")
            self.quit(client)
            self.expect(server, "disconnected: closed")
            self.quit(server)

    def test_a_client_sees_the_host_collect_coins_and_leave(self):
        for host, client in [self.start_pair(3, "host"), self.start_pair(4, "host")]:
            self.expect(host, "your coins")
            self.expect(client, "their coins")
            self.quit(host)
            self.expect(client, "disconnected: closed")
            self.assertEqual(client.wait(), 0)

    def test_a_mistyped_command_gets_the_usage(self):
        for step in (3, 4):
            done = subprocess.run([f"{os.environ['TUTORIAL']}_{step}", "jion", "127.0.0.1"],
                                  capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("host|serve|join", done.stderr)

    def test_a_join_that_nobody_answers_fails(self):
        silent = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        for client in [self.start(3, "join", address), self.start(4, "join", address)]:
            self.expect(client, "disconnected: no server answered")
            self.assertEqual(client.wait(), 1)
