"""Builds the API reference from include/onrep/ into the folder that is named, and fails if a
public name has no comment."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree

DOXYFILE = Path(__file__).resolve().parents[2] / "docs/Doxyfile"


def is_described(element: ElementTree.Element) -> bool:
    return any(element.findall(f"{part}description/para") for part in ("brief", "detailed"))


def unreported(folder: Path) -> Iterator[str]:
    """The names that Doxygen lets pass: enumerators, and headers with all that they declare."""
    for path in sorted(folder.glob("*_8h.xml")):
        for header in ElementTree.parse(path).iter("compounddef"):
            name = header.findtext("compoundname")
            if not is_described(header):
                yield f"{name}: error: the header has no @file comment"
            for value in header.iter("enumvalue"):
                if not is_described(value):
                    yield f"{name}: error: {value.findtext('name')} is not documented"


def main(output: Path) -> int:
    output.mkdir(parents=True, exist_ok=True)
    doxygen = subprocess.run(["doxygen", DOXYFILE], env={**os.environ, "REFERENCE": str(output)})
    faults = list(unreported(output / "xml"))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults or doxygen.returncode else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
