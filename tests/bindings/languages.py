"""What the tests of every language share: the manual's programs, and the C compiler's layouts."""

import functools
import json
import os
import re
import shlex

from programs import ROOT, run, scratch

API = json.loads((ROOT / "include/onrep/api.json").read_text())
CC = [*shlex.split(os.environ["CC"]), "-std=c11", "-Werror", f"-I{ROOT}/include"]
HEADER = "#include <onrep/onrep.h>\n"

# A question is a struct and a member, for its offset, or a struct and "-", for its size.
QUESTIONS = [(struct["name"], name) for struct in API["structs"]
             for name in ("-", *(member["name"] for member in struct["members"]))]


def snippet(language: str) -> str:
    """Returns the manual's first block of code in a language. All print the block "text"."""
    manual = (ROOT / "docs/bindings.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", manual, re.M | re.S)[0]


def in_c(struct: str, member: str) -> str:
    return f"sizeof({struct})" if member == "-" else f"offsetof({struct}, {member})"


def by_question(answers: list) -> dict[tuple[str, str], int]:
    return dict(zip(QUESTIONS, map(int, answers), strict=True))


def layouts_of(*command) -> dict[tuple[str, str], int]:
    """Asks a program, which reads one question a line and answers each with a number."""
    return by_question(run(*command, text="".join(f"{s} {m}\n" for s, m in QUESTIONS)).split())


@functools.cache
def layouts_in_c() -> dict[tuple[str, str], int]:
    prints = "".join(f'printf("%zu\\n", {in_c(*each)});' for each in QUESTIONS)
    with scratch() as folder:
        run(*CC, "-o", folder / "layouts", "-xc", "-",
            text=f"{HEADER}#include <stdio.h>\nint main(void) {{ {prints} }}\n")
        return by_question(run(folder / "layouts").split())
