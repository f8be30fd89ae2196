"""Writes the raw declarations for LuaJIT's FFI, and what an editor needs to know of them."""

import json

from .api import (NOTICE, Api, Member, Struct, declare, enum_name, named_enums, pascal_case,
                  plain_constants, prototype, short_name, wrap)

# The structs whose numbers the thin layer hands out as a table, and those that it takes as one.
RESULTS = ("onrep_world_stats", "onrep_peer_stats", "onrep_motion_stats", "onrep_playback")
OPTIONS = ("onrep_faults", "onrep_world_desc")
# Numbers that it takes in another form.
CONVERTED = ("mode", "flags", "axes", "ticket_size", "player_id")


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
    lines = ['local ffi = require("ffi")',
             "-- The FFI keeps its types when this module is loaded anew, and refuses them twice.",
             'if pcall(ffi.typeof, "onrep_world_desc") then return end', "ffi.cdef([["]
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


def numbers_in(struct: Struct) -> list[Member]:
    return [member for member in struct["members"]
            if not (member["type"]["pointers"] or member["name"].startswith("reserved")
                    or member["name"] in ("size", *CONVERTED))]


def tables(api: Api) -> list[Struct]:
    return [struct for struct in api["structs"] if struct["name"] in RESULTS + OPTIONS]


def numbers(api: Api) -> list[str]:
    lines = ["return {"]
    for struct in tables(api):
        names = ", ".join(json.dumps(member["name"]) for member in numbers_in(struct))
        lines += [f"    {struct['name']} = {{", *wrap(names + ",", " " * 8, " " * 8), "    },"]
    return lines + ["}"]


def annotations(api: Api) -> list[str]:
    lines = ["---@meta _"]
    for enum in named_enums(api):
        lines += ["", f"---@alias onrep.{enum_name(enum)}"]
        for value in enum["values"]:
            lines += wrap(value["doc"], "--- ", "--- ")
            lines.append(f'---| "{short_name(enum, value).lower()}"')
    for struct in tables(api):
        lines += ["", f"---@class onrep.{pascal_case(struct['name'][6:])}"]
        for member in numbers_in(struct):
            lua_type = "number" if member["type"]["base"] == "double" else "integer"
            lines += wrap(member["doc"], "--- ", "--- ")
            name = member["name"] + "?" * (struct["name"] in OPTIONS)
            lines.append(f"---@field {name} {lua_type}")
    return lines


def write(api: Api) -> dict[str, list[str]]:
    parts = {"raw/constants": constants, "raw/declarations": declarations, "raw/numbers": numbers,
             "meta/generated": annotations}
    return {f"lua/onrep/{name}.lua": [f"-- {NOTICE}", *part(api)] for name, part in parts.items()}
