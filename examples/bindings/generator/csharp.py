"""Writes the raw declarations for P/Invoke, in C# 7 and with no unsafe code."""

import html
import json

from .api import (NOTICE, Api, Function, Type, base_of, enum_name, named_enums, names,
                  pascal_case, plain_constants, short_name, wrap)

PRIMITIVES = {
    "void": "void", "char": "byte", "int8_t": "sbyte", "uint8_t": "byte", "int16_t": "short",
    "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "int64_t": "long",
    "uint64_t": "ulong", "float": "float", "double": "double", "size_t": "UIntPtr",
}
# Those that C allows as a name.
KEYWORDS = set("""
    abstract as base bool byte catch checked class decimal delegate event explicit false finally
    fixed foreach implicit in interface internal is lock namespace new null object operator out
    override params private protected public readonly ref sbyte sealed stackalloc string this throw
    true try typeof uint ulong unchecked unsafe ushort using virtual""".split())
REPORTS = {"onrep_world_stats", "onrep_peer_stats", "onrep_motion_stats", "onrep_playback"}


def summary(doc: str, indent: str) -> list[str]:
    return wrap(f"<summary>{html.escape(doc, quote=False)}</summary>", f"{indent}/// ",
                f"{indent}/// ")


def escape(name: str) -> str:
    return "@" * (name in KEYWORDS) + name


def plain(api: Api, c_type: Type) -> str:
    return "IntPtr" if c_type["pointers"] else PRIMITIVES.get(base_of(api, c_type), "IntPtr")


def managed(api: Api, c_type: Type) -> str:
    """The type for memory that the runtime pins during the call."""
    base = base_of(api, c_type)
    if c_type["pointers"] != 1:
        return "ref IntPtr" if c_type["pointers"] else plain(api, c_type)
    # The library may keep a pointer to void that is not const.
    if base in names(api["opaques"]) or (base == "void" and not c_type["const"]):
        return "IntPtr"
    if base in ("void", "char", "uint8_t"):
        return "byte[]"
    return f"ref {PRIMITIVES.get(base, base)}"


def signatures(api: Api, function: Function) -> list[str]:
    """Returns the signature with IntPtr for every pointer, then the managed one if it differs."""
    lists = [", ".join(f"{name_type(api, each['type'])} {escape(each['name'])}"
                       for each in function["parameters"]) for name_type in (plain, managed)]
    return [f"{plain(api, function['returns'])} {function['name']}({each});"
            for each in dict.fromkeys(lists)]


def constants(api: Api) -> list[str]:
    lines = ["public static partial class Raw {"]
    for name, value in plain_constants(api):
        kind = "string" if isinstance(value, str) else "int" if value < 0 else "uint"
        lines.append(f"    public const {kind} {name} = {json.dumps(value)};")
    lines.append("}")
    for enum in named_enums(api):
        lines += ["", *summary(enum["doc"], ""), *["[Flags]"] * (enum["kind"] == "flags")]
        lines.append(f"public enum {enum_name(enum)} : uint {{")
        for each in enum["values"]:
            lines += [*summary(each["doc"], "    "),
                      f"    {pascal_case(short_name(enum, each))} = {each['value']},"]
        lines.append("}")
    return lines


def structs(api: Api) -> list[str]:
    lines = ["public static partial class Raw {"]
    for callback in api["callbacks"]:
        lines.append("    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]")
        lines += wrap("public delegate " + signatures(api, callback)[0], "    ", "        ")
    for struct in api["structs"]:
        lines += ["", "    [StructLayout(LayoutKind.Sequential)]",
                  f"    public struct {struct['name']} {{"]
        for member in struct["members"]:
            kind = plain(api, member["type"])
            if member["length"]:
                kind += "[]"
                lines.append("        [MarshalAs(UnmanagedType.ByValArray, "
                             f"SizeConst = {member['length']})]")
            lines.append(f"        public {kind} {escape(member['name'])};")
        lines.append("    }")
    return lines + ["}"]


def functions(api: Api) -> list[str]:
    lines = ["public static partial class Raw {",
             "    const CallingConvention Cdecl = CallingConvention.Cdecl;", ""]
    for function in api["functions"]:
        for signature in signatures(api, function):
            lines.append("    [DllImport(Library, CallingConvention = Cdecl)]")
            lines += wrap("public static extern " + signature, "    ", "        ")
    return lines + ["}"]


def reports(api: Api) -> list[str]:
    """Gives the structs of figures C# names. They are laid out as in C, so each is read whole."""
    lines = []
    for struct in (each for each in api["structs"] if each["name"] in REPORTS):
        name = pascal_case(struct["name"].removeprefix("onrep_"))
        lines += [*summary(struct["doc"], ""), "[StructLayout(LayoutKind.Sequential)]",
                  f"public struct {name} {{"]
        for member in struct["members"]:
            kind = plain(api, member["type"])
            if member["name"] == "size" or member["name"].startswith("reserved"):
                lines.append(f"    readonly {kind} {member['name']};")
            else:
                lines += [*summary(member["doc"], "    "),
                          f"    public readonly {kind} {pascal_case(member['name'])};"]
        lines += ["", f"    internal static {name} At(IntPtr at) => Native<{name}>.Read(at);",
                  "}", ""]
    return lines[:-1]


def write(api: Api) -> dict[str, list[str]]:
    opening = [f"// {NOTICE}", "using System;", "using System.Runtime.InteropServices;", "",
               "namespace Onrep {", ""]
    return {f"csharp/Onrep/Raw/{part.__name__.title()}.cs": [*opening, *part(api), "", "}"]
            for part in (constants, structs, functions, reports)}
