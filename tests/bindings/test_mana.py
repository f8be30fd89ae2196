"""A bot in each language plays one match on the C server."""

import os
import re
import shlex
import signal
import subprocess
import unittest

from programs import BUILD, ENVIRONMENT, EXAMPLES, run, scratch

BOTS = {name: shlex.split(os.environ[f"{name.upper()}_BOT"])
        for name in ("python", "lua", "csharp")}
STALE = "mana.json is stale: write it with `mana server --save F` and `onrep-inspect F --schema`"


class Match(unittest.TestCase):
    def start(self, *command):
        process = subprocess.Popen(command, env=ENVIRONMENT, text=True, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_each_bot_scores_and_drains(self):
        # Enemies keep coming, and a bot leaves when it is done, so the last has them all to itself.
        save = self.enterContext(scratch()) / "mana.save"
        server = self.start(BUILD / "mana", "server", "--bind", "127.0.0.1", "--port", "0",
                            "--players", "1", "--kills", "0", "--save", save)
        port = next(line.split()[-1] for line in server.stderr if line.startswith("listening"))
        bots = {name: self.start(*command, f"127.0.0.1:{port}") for name, command in BOTS.items()}
        for name, bot in bots.items():
            output, errors = bot.communicate(timeout=120)
            self.assertEqual(bot.returncode, 0, f"{name}: {errors}")
            self.assertRegex(output, r"^score [1-9]\d*, drained [1-9]\d*\n$")

        server.send_signal(signal.SIGINT)
        story, _ = server.communicate(timeout=30)
        for name in BOTS:
            for deed in ("enters", "kills an enemy", "drains a life mana"):
                self.assertIn(f" {name} {deed}", story)
        self.assertGreaterEqual(int(re.search(r"life drained: (\d+)", story)[1]), len(BOTS))
        self.assertEqual((EXAMPLES / "mana.json").read_text(),
                         run(BUILD / "onrep-inspect", save, "--schema"), STALE)
