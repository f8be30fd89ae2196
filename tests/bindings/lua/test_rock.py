"""Installs the rock outside the checkout, and plays with nothing but LuaRocks' own paths."""

import os
import shutil
import unittest
from pathlib import Path

from languages import snippet
from programs import BUILD, ROOT, TESTS, run, scratch

SOURCES = ("lib", "include", "examples/bindings/lua")


def modules_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.glob("onrep/**/*.lua")}


class Rock(unittest.TestCase):
    def setUp(self) -> None:
        self.home = self.enterContext(scratch())
        self.options = {"cwd": self.home, "env": {"PATH": os.environ["PATH"], "HOME": self.home}}

    def install(self, package: Path, **variables: str) -> None:
        luarocks = ["luarocks", "--lua-version", "5.1", "--tree", self.home / "tree"]
        run("env", *(f"{name}={value}" for name, value in variables.items()),
            *luarocks, "install", package, timeout=600, **self.options)
        self.options["env"] |= {
            name: run(*luarocks, "path", option, **self.options).strip()
            for name, option in (("LUA_PATH", "--lr-path"), ("LUA_CPATH", "--lr-cpath"))}

    def assert_that_it_plays(self) -> None:
        game = snippet("lua") + 'io.stdout:write(io.open("/proc/self/maps"):read("*a"))'
        output = run("luajit", "-", text=game, **self.options)
        self.assertTrue(output.startswith(snippet("text")), output)
        self.assertIn(f"{self.home}/tree/lib/lua/5.1/onrep/libonrep.so", output)

    def test_the_rock_that_was_built_here(self) -> None:
        self.install(max(BUILD.glob("lua/*.rock"), key=os.path.getmtime))
        self.assert_that_it_plays()
        self.assertEqual(modules_in(self.home / "tree/share/lua/5.1"),
                         modules_in(ROOT / "examples/bindings/lua"))

    def test_a_git_url(self) -> None:
        repository = self.home / "repository"
        for folder in SOURCES:
            shutil.copytree(ROOT / folder, repository / folder)
        for file in ("Makefile", "LICENSE", "examples/bindings/rules.mk"):
            shutil.copy(ROOT / file, repository / file)
        git = ["git", "-C", repository, "-c", "user.name=t", "-c", "user.email=t@example.invalid"]
        for command in (["init"], ["add", "."], ["commit", "-m", "all"]):
            run(*git, *command, **self.options)
        run("make", "-C", repository, "rockspec", **self.options)
        self.install(*repository.glob("build/lua/*.rockspec"), CFLAGS="-O0")
        shutil.rmtree(repository)
        self.assert_that_it_plays()

    def test_love_plays_from_an_archive_that_holds_the_binding_and_restarts(self) -> None:
        self.install(max(BUILD.glob("lua/*.rock"), key=os.path.getmtime))
        del self.options["env"]["LUA_PATH"]
        game = shutil.copytree(self.home / "tree/share/lua/5.1", self.home / "game")
        shutil.copytree(TESTS / "lua/love", game, dirs_exist_ok=True)
        archive = Path(shutil.make_archive(game, "zip", game)).rename(self.home / "game.love")
        self.assertRegex(run("love", archive, **self.options),
                         r'^(life 100 -> 70\nmain.lua:\d+: class "hero", field "life".*\n){2}$')
