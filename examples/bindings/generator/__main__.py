"""Writes every generated file of a checkout, or says which are stale."""

import argparse
import json
import sys
from pathlib import Path

from . import csharp, lua, promises, python
from .api import Api, Refusal, to_json
from .headers import read_headers

PROMISES = "tests/bindings/offsets.c"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def generate(root: Path) -> dict[str, str]:
    description = to_json(read_headers(root / "include/onrep")) + "\n"
    # The writers see only what another language's would.
    api: Api = json.loads(description)
    files = {"include/onrep/api.json": description,
             PROMISES: promises.extend(api, read(root / PROMISES), PROMISES)}
    for write in (python.write, lua.write, csharp.write):
        for name, lines in write(api).items():
            files[f"examples/bindings/{name}"] = "\n".join(lines) + "\n"
    return files


def main() -> int:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("root", type=Path, help="the checkout")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    options = parser.parse_args()
    try:
        stale = {options.root / name: text for name, text in generate(options.root).items()
                 if read(options.root / name) != text}
        for path, text in stale.items():
            if options.check:
                print(f"{path} is stale: run `make bindings`", file=sys.stderr)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
                print(f"wrote {path}")
    except (Refusal, OSError) as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
