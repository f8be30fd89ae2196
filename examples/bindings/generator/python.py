"""Writes the raw declarations for ctypes."""

import json
import keyword

from .api import (NOTICE, Api, Function, Member, Type, base_of, enum_name, named_enums, names,
                  plain_constants, short_name, wrap)


def ctype(api: Api, c_type: Type) -> str:
    base, pointers = base_of(api, c_type), c_type["pointers"]
    if pointers and base in {"void", "char", "uint8_t"} | names(api["opaques"]):
        name = "c.c_char_p" if base == "char" else "c.c_void_p"
        pointers -= 1
    elif base.startswith("onrep_"):
        name = base
    elif base == "void":
        name = "None"
    else:
        name = "c.c_" + (base if base == "size_t" else base.removesuffix("_t"))
    return "c.POINTER(" * pointers + name + ")" * pointers


def result_annotation(api: Api, c_type: Type) -> str:
    name = ctype(api, c_type)
    known = {"None": "None", "c.c_char_p": "bytes", "c.c_void_p": "int | None",
             "c.c_double": "float", "c.c_float": "float"}
    return known.get(name, "int" if "int" in name and not c_type["pointers"] else "Any")


def is_number(member: Member) -> bool:
    c_type = member["type"]
    return not (c_type["pointers"] or member["length"] or c_type["base"].endswith("_fn")
                or member["name"].startswith("reserved"))


def constants(api: Api) -> list[str]:
    lines = ["from enum import IntFlag", "", "from .choice import Choice", ""]
    lines += [f"{name} = {json.dumps(value)}" for name, value in plain_constants(api)]
    for enum in named_enums(api):
        base = "IntFlag" if enum["kind"] == "flags" else "Choice"
        lines += ["", "", f"class {enum_name(enum)}({base}):"]
        lines += [f"    {short_name(enum, value)} = {value['value']}" for value in enum["values"]]
    return lines


def structs(api: Api) -> list[str]:
    lines = ["import ctypes as c", "", "from .printable import Printable"]
    for struct in api["structs"]:
        numbers = [f"    {each['name']}: {result_annotation(api, each['type'])}"
                   for each in struct["members"] if is_number(each)]
        lines += ["", "", f"class {struct['name']}(Printable):", *(numbers or ["    pass"])]
    lines += ["", ""]
    for callback in api["callbacks"]:
        types = [callback["returns"], *(each["type"] for each in callback["parameters"])]
        listed = ", ".join(ctype(api, each) for each in types)
        lines += [f"{callback['name']} = c.CFUNCTYPE(", *wrap(listed + ")", "    ", "    ")]
    for struct in api["structs"]:
        lines += ["", f"{struct['name']}._fields_ = ["]
        for member in struct["members"]:
            length = f" * {member['length']}" if member["length"] else ""
            lines.append(f'    ("{member["name"]}", {ctype(api, member["type"])}{length}),')
        lines.append("]")
    return lines


def function(api: Api, each: Function) -> list[str]:
    parts = [f'"{each["name"]}"', ctype(api, each["returns"])]
    parts += [f"{p['name']}{'_' * keyword.iskeyword(p['name'])}={ctype(api, p['type'])}"
              for p in each["parameters"]]
    return [f"{each['name']}: Callable[..., {result_annotation(api, each['returns'])}] = bind(",
            *wrap(", ".join(parts) + ")", "    ", "    ")]


def functions(api: Api) -> list[str]:
    types = [t for each in api["functions"]
             for t in (each["returns"], *(p["type"] for p in each["parameters"]))]
    used = {t["base"] for t in types} & (names(api["structs"]) | names(api["callbacks"]))
    lines = ["import ctypes as c", "from collections.abc import Callable", "from typing import Any",
             "", "from .library import bind", "from .structs import (",
             *wrap(", ".join(sorted(used)) + ")", "    ", "    "), ""]
    return lines + [line for each in api["functions"] for line in function(api, each)]


def write(api: Api) -> dict[str, list[str]]:
    return {f"python/onrep/raw/{part.__name__}.py": [f'"""{NOTICE}"""', "", *part(api)]
            for part in (constants, structs, functions)}
