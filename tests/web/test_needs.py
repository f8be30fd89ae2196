"""A machine that cannot get ngtcp2 1.x. Its package manager is a stand-in, so nothing installs."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from rig import ROOT

REFUSES_NGTCP2 = 'case "$*" in *ngtcp2*) exit 100 ;; *indextargets*) echo mirror ;; esac'
GIVES_AN_OLD_ONE = 'case "$*" in *indextargets*) echo mirror ;; esac'


class Needs(unittest.TestCase):
    def run_with(self, apt: str, *words: str) -> subprocess.CompletedProcess[str]:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        stand_ins = {"apt-get": apt, "pkg-config": REFUSES_NGTCP2, "id": "echo 0",
                     "make": 'echo "made $*"'}
        for name, script in stand_ins.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
            Path(folder, name).chmod(0o755)
        settings = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}", "PKG_CONFIG": ""}
        return subprocess.run(words, cwd=ROOT, env=settings, capture_output=True, text=True)

    def test_other_checks_go_on(self) -> None:
        done = self.run_with(REFUSES_NGTCP2, ".ci/run", "layers")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("Missing: ngtcp2", done.stderr)
        self.assertRegex(done.stdout, r"(?s)without WebTransport.*made [^\n]*test-layers")

    def test_old_version_is_named(self) -> None:
        done = self.run_with(GIVES_AN_OLD_ONE, ".ci/need", "ngtcp2")
        self.assertEqual(done.returncode, 1)
        self.assertIn("Missing: ngtcp2 1.x", done.stderr)
