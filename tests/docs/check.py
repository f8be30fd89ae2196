"""Checks README.md and docs/*.md. Each `c` or `cpp` block must equal, white space apart, a run of
lines in one file under tests/docs/, tests/cpp/ or examples/, which the tests run; a line
`/* ... */` skips ahead in it.
Each relative link must lead to a file or a heading, and each onrep_ name must be in the headers.
Beside the specifications, the pages may have MAX_WORDS in all, as `wc -w` counts them."""

import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

MAX_WORDS = 30_000
SPECIFICATIONS = ("formats.md", "messages.md", "protocol.md")
GAP = "/* ... */"
FENCE = re.compile(r"^[ \t]*(```+|~~~+)[ \t]*(\S*).*\n((?:.*\n)*?)[ \t]*\1[ \t]*$", re.M)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]:\s+(\S+)", re.M)
NAME = re.compile(r"\b((?:onrep|ONREP)_\w+)(?:::(\w+))?")
C_CALL = re.compile(r"\b(?:onrep|ONREP)_\w+\(.*[;,]", re.M)


class Fault(NamedTuple):
    offset: int
    message: str


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def files_in(root: Path, *patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())


def flatten(code: str) -> str:
    """Puts each line that is not blank between line ends, with single spaces."""
    lines = (" ".join(line.split()) for line in code.splitlines())
    return "".join(f"\n{line}\n" for line in lines if line)


def holds(program: str, snippet: str) -> bool:
    position = 0
    for run in snippet.split(f"\n{GAP}\n"):
        position = program.find(run, position)
        if position < 0:
            return False
        position += len(run)
    return True


def check_snippets(page: str, programs: list[str]) -> Iterator[Fault]:
    for block in FENCE.finditer(page):
        language, code = block[2].lower(), block[3]
        if not language and C_CALL.search(code):
            yield Fault(block.start(), "this block looks like C: open it with ```c")
        if language not in ("c", "cpp") or any(holds(p, flatten(code)) for p in programs):
            continue
        lines = (line.strip() for line in code.splitlines() if line.strip() != GAP)
        strays = [line for line in lines if not any(flatten(line) in p for p in programs)]
        detail = f"none has `{strays[0]}`" if strays else "none has its lines in this order"
        yield Fault(block.start(), f"no program in tests/docs or examples has this block: {detail}")


def blank_out(pattern: re.Pattern[str], page: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), page)


def anchors_of(page: str) -> set[str]:
    headings = re.findall(r"^#+ +(.*?) *$", blank_out(FENCE, page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: str, path: Path) -> Iterator[Fault]:
    prose = blank_out(re.compile(r"`[^`\n]*`"), blank_out(FENCE, page))
    for link in LINK.finditer(prose):
        target = link[1] or link[2]
        if re.match(r"[a-z]+:", target):
            continue
        name, _, anchor = target.partition("#")
        file = path.parent / name if name else path
        if not file.exists():
            yield Fault(link.start(), f"the link {target} leads to no file")
        elif anchor and file.suffix == ".md" and anchor not in anchors_of(read(file)):
            yield Fault(link.start(), f"the link {target} leads to no heading")


def known_names(root: Path) -> set[str]:
    """The headers' names and `type::member`s, with build switches, variables and metrics."""
    headers = "".join(read(path) for path in files_in(root, "include/onrep/*.h"))
    code = re.sub(r"//.*", "", headers)
    names = {found[1] for found in NAME.finditer(code)}
    for struct, body in re.findall(r"struct (\w+) \{(.*?)\}", code, re.S):
        members = re.findall(r"(\w+)(?:\[\w+\])?;", body) + re.findall(r"\(\*(\w+)\)", body)
        names.update(f"{struct}::{member}" for member in members)
    for path in files_in(root, "lib/**/*", "examples/**/*", "tests/*/*.[ch]"):
        for use in re.findall(r"^ *# *(?:el)?if.*|[\"']ONREP_\w+[\"']", read(path), re.M):
            names.update(re.findall(r"\bONREP_\w+", use))
    for path in files_in(root, "examples/fleet/metrics.c"):
        for metric in re.findall(r'"(onrep_\w+)"', read(path)):
            names.update(metric + part for part in ("", "_bucket", "_sum", "_count"))
    return names


def check_names(page: str, names: set[str]) -> Iterator[Fault]:
    for found in NAME.finditer(page):
        name = found[0]
        is_prefix = name.endswith("_") and any(known.startswith(name) for known in names)
        if name not in names and not is_prefix:
            yield Fault(found.start(), f"the headers have no {name}")


def check_length(pages: list[Path]) -> Iterator[str]:
    words = sum(len(read(path).split()) for path in pages if path.name not in SPECIFICATIONS)
    if words > MAX_WORDS:
        yield f"the manual has {words} words, and may have {MAX_WORDS}: cut what is said twice"


def check(root: Path) -> Iterator[str]:
    sources = files_in(root, "tests/docs/*.[ch]", "tests/cpp/*pp", "examples/**/*.[ch]",
                       "examples/*/*pp")
    programs = [flatten(read(path)) for path in sources]
    names = known_names(root)
    pages = files_in(root, "README.md", "docs/*.md")
    yield from check_length(pages)
    for path in pages:
        page = read(path)
        faults = [*check_snippets(page, programs), *check_links(page, path)]
        for offset, message in sorted([*faults, *check_names(page, names)]):
            line = page.count("\n", 0, offset) + 1
            yield f"{path.relative_to(root)}:{line}: {message}"


def main() -> int:
    faults = list(check(Path(__file__).resolve().parents[2]))
    print("\n".join(faults) or "The manual's snippets, links, names and length are right.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
