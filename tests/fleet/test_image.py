"""The Dockerfile, as far as it goes without an engine: its COPY and make steps run in a folder,
with this machine's packages and without optimisation. No image is built."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from rig import ROOT, Case, Program
from standin import Service

Stage = dict[str, list[str]]  # each instruction's lines


def read_stages() -> dict[str, Stage]:
    stages: dict[str, Stage] = {}
    text = (ROOT / "examples/fleet/Dockerfile").read_text().replace("\\\n", " ")
    for instruction, rest in re.findall(r"^([A-Z]+) (.*)", text, re.M):
        if instruction == "FROM":
            stage = stages[rest.split()[-1]] = {}
        stage.setdefault(instruction, []).append(rest)
    return stages


def libraries_of(program: Path) -> list[str]:
    headers = subprocess.check_output(["objdump", "-p", program], text=True)
    return re.findall(r"NEEDED +(\S+)", headers)


def packages_with(file: str) -> set[str]:
    owners = subprocess.check_output(["dpkg", "--search", f"*/{file}"], text=True)
    # This machine may build with either flavour of libcurl.
    return set(re.findall(r"^[^:\n]+", owners.replace("libcurl3-gnutls", "libcurl4"), re.M))


class Image(Case):
    def test_the_build_stage_makes_a_whole_server_and_the_libraries_stay_optional(self) -> None:
        stages, source = read_stages(), self.folder()
        for line in stages["build"]["COPY"]:
            origin, place = line.split()
            if (ROOT / origin).is_dir():
                shutil.copytree(ROOT / origin, source / place)
            else:
                shutil.copy(ROOT / origin, source / place)

        def build(flags: str) -> None:
            subprocess.run(f"{stages['build']['RUN'][-1]} {flags}", shell=True, check=True,
                           cwd=source, env={"PATH": os.environ["PATH"], "CFLAGS": "-O0"},
                           stdout=subprocess.DEVNULL)

        build("")
        _, built, _ = stages["server"]["COPY"][0].split()
        mana = source / Path(built).relative_to(stages["build"]["WORKDIR"][0])
        command = json.loads(stages["server"]["CMD"][0])
        server = Program(self, mana, *command, "--bind=127.0.0.1", "--port=0", "--metrics=0")
        server.await_text("metrics at")
        server.stop()
        libraries = libraries_of(mana)
        self.assertRegex(" ".join(libraries), "libcurl")

        hiding = source / "pkg-config"
        hiding.write_text('#!/bin/sh\ncase "$*" in *libcurl* | *libwebsockets*) exit 1 ;; esac\n'
                          'exec pkg-config "$@"\n')
        hiding.chmod(0o755)
        build(f"PKG_CONFIG={hiding}")
        self.assertNotRegex(" ".join(libraries_of(mana)), "libcurl|libwebsockets")
        plain = [mana, "server", "--port=0"]
        self.assert_refuses(1, "--metrics needs libwebsockets", *plain, "--metrics=0")
        self.assert_refuses(1, "--agones needs libcurl", *plain, "--agones",
                            AGONES_SDK_HTTP_PORT=Service(self).port)
        server = Program(self, *plain)
        server.await_text("listening")
        server.stop()

        if "bookworm" not in Path("/etc/os-release").read_text():
            raise unittest.SkipTest("only Debian 12 can tell which of its packages has a library")
        installed = {"libc6", *stages["server"]["RUN"][0].split()}
        self.assertEqual([each for each in libraries if not packages_with(each) & installed], [])

    def test_both_images_run_their_program_itself_and_not_as_root(self) -> None:
        stages = read_stages()
        self.assertEqual(list(stages)[-1], "server")
        for name in ("server", "matchmaker"):
            self.assertRegex(stages[name]["USER"][-1], r"^[1-9]\d*:[1-9]\d*$")
            place = stages[name]["COPY"][0].split()[-1]
            self.assertIn(json.loads(stages[name]["ENTRYPOINT"][0])[-1], (place, Path(place).name))
        self.assertTrue((ROOT / stages["matchmaker"]["COPY"][0].split()[0]).is_file())
