"""Keeps a C file that asserts every public offset and enum value. It only ever gains lines."""

import re

from .api import Api, Refusal, named_enums
from .rules import element_size

PREAMBLE = r"""
/* The offsets, sizes and values that compiled programs rely on. `make bindings` adds lines, and
 * changes none. A member has its offset and size on 64-bit targets, then on 32-bit ones. */
#include <onrep/onrep.h>

#if UINTPTR_MAX > UINT32_MAX
#define BY_TARGET(wide, narrow) (wide)
#else
#define BY_TARGET(wide, narrow) (narrow)
#endif

#define MEMBER(type, name, offset64, size64, offset32, size32)                                     \
    _Static_assert(offsetof(type, name) == BY_TARGET(offset64, offset32), #name " has moved");     \
    _Static_assert(ONREP_SIZE_OF(type, name) == BY_TARGET(size64, size32), #name " is resized")
#define VALUE(name, value) _Static_assert((name) == (value), #name " has changed")

""".lstrip()


def promises_of(api: Api) -> list[str]:
    lines = []
    for struct in api["structs"]:
        # A reserved member gets another name when it is put to use.
        for member in (m for m in struct["members"] if not m["name"].startswith("reserved")):
            wide, narrow = (element_size(api, member, pointer) * (member["length"] or 1)
                            for pointer in (8, 4))
            lines.append(f"MEMBER({struct['name']}, {member['name']}, {member['offset64']}, "
                         f"{wide}, {member['offset32']}, {narrow});")
    return lines + [f"VALUE({value['name']}, {value['value']});"
                    for enum in named_enums(api) for value in enum["values"]]


def extend(api: Api, old: str, path: str) -> str:
    made = re.findall(r"^(?:MEMBER|VALUE)\(.*", old, re.M)
    wanted = promises_of(api)
    if broken := [line for line in made if line not in wanted]:
        raise Refusal(f"{path}: the headers break these lines, and so every compiled program. Add "
                      "members only at the end. If no release has them yet, delete the lines.\n    "
                      + "\n    ".join(broken))
    return PREAMBLE + "".join(f"{line}\n" for line in made + [x for x in wanted if x not in made])
