"""Writes the raw declarations for LuaJIT's FFI."""

import json

from .api import (NOTICE, Api, declare, enum_name, named_enums, plain_constants, prototype,
                  short_name, wrap)


def constants(api: Api) -> list[str]:
    lines = ["return {"]
    lines += [f"    {name} = {json.dumps(value)}," for name, value in plain_constants(api)]
    for enum in named_enums(api):
        lines.append(f"    {enum_name(enum)} = {{")
        lines += [f'        ["{short_name(enum, value).lower()}"] = {value["value"]},'
                  for value in enum["values"]]
        lines.append("    },")
    return lines + ["}"]


def declarations(api: Api) -> list[str]:
    lines = ['require("ffi").cdef([[']
    lines += [f"typedef {alias['base']} {alias['name']};" for alias in api["aliases"]]
    lines += [f"typedef struct {each['name']} {each['name']};"
              for each in (*api["opaques"], *api["structs"])]
    for each in api["callbacks"]:
        lines += wrap(f"typedef {prototype(each, '(*' + each['name'] + ')')};", "", "    ")
    for struct in api["structs"]:
        lines.append(f"struct {struct['name']} {{")
        for member in struct["members"]:
            length = f"[{member['length']}]" if member["length"] else ""
            lines.append(f"    {declare(member['type'], member['name'])}{length};")
        lines.append("};")
    for each in api["functions"]:
        lines += wrap(prototype(each, each["name"]) + ";", "", "    ")
    return lines + ["]])"]


def write(api: Api) -> dict[str, list[str]]:
    return {f"lua/onrep/raw/{part.__name__}.lua": [f"-- {NOTICE}", *part(api)]
            for part in (constants, declarations)}
