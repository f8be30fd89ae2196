"""Reads the public headers. They keep to a small part of C, and anything else is refused."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from .api import (FORMAT, Api, Declaration, Enumerator, Function, Member, Parameter, Refusal,
                  Type)
from .meanings import add_meanings
from .rules import check_rules

OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.LShift: operator.lshift, ast.BitOr: operator.or_,
}
MARKERS = ("ONREP_API", "ONREP_BEGIN", "ONREP_END")

# A doc comment becomes @N before its subject, or @<N after it.
COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*', re.S)
BEFORE = r"\s*(?P<before>(?:@\d+\s+)*)"
AFTER = r"(?P<after>(?:\s*@<\d+)*)"
VARIABLE = r"(?P<const>const\s+)?(?:struct\s+)?(?P<base>\w+)\b\s*(?P<stars>\**)\s*"
PARAMETERS = r"\((?P<parameters>[^()]*)\)"
POINTER_TO_FUNCTION = VARIABLE + r"\(\*(?P<name>\w+)\)\s*" + PARAMETERS
BODY = r"\s*\{(?P<body>[^{}]*)\}\s*"


class Header:
    """Adds one header's declarations to `api`."""

    def __init__(self, path: Path, api: Api, values: dict[str, int]) -> None:
        self.path = path
        self.api = api
        self.values = values
        self.docs: list[str] = []
        self.depth = 0
        self.position = 0
        self.text = COMMENT.sub(self.lift_comment, path.read_text(encoding="utf-8"))

    def refusal(self, why: str) -> Refusal:
        line = self.text.count("\n", 0, self.position) + 1
        return Refusal(f"{self.path}:{line}: {why}")

    def lift_comment(self, match: re.Match[str]) -> str:
        comment = match[0]
        if comment.startswith('"'):
            return comment
        if not comment.startswith("///") or comment.startswith("/// @file"):
            return " " + "\n" * comment.count("\n")
        self.docs.append(comment[3:].removeprefix("<").strip())
        return f"@{'<' * comment.startswith('///<')}{len(self.docs) - 1}"

    def doc(self, match: re.Match[str]) -> str:
        marks = match["before"] + (match.groupdict().get("after") or "")
        return " ".join(filter(None, (self.docs[int(n)] for n in re.findall(r"\d+", marks))))

    def declaration(self, match: re.Match[str]) -> Declaration:
        return {"name": match["name"], "header": self.path.name, "doc": self.doc(match)}

    def scan(self, patterns: dict[str, str], start: int,
             end: int) -> Iterator[tuple[str, re.Match[str]]]:
        """Yields the matches that cover the text from `start` to `end`, with their kinds."""
        while self.text[start:end].strip():
            lead = re.compile(BEFORE).match(self.text, start, end)
            self.position = lead.end() if lead else start
            for kind, pattern in patterns.items():
                if match := re.compile(BEFORE + pattern).match(self.text, start, end):
                    yield kind, match
                    start = match.end()
                    break
            else:
                line = self.text[self.position:end].split("\n")[0].split("@")[0].strip()
                raise self.refusal(f"cannot read `{line}`")

    def number(self, text: str) -> int:
        def evaluate(node: ast.expr) -> int:
            if isinstance(node, ast.Constant) and isinstance(node.value, int):
                return node.value
            if isinstance(node, ast.Name) and node.id in self.values:
                return self.values[node.id]
            if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                return -evaluate(node.operand)
            if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
                return OPERATORS[type(node.op)](evaluate(node.left), evaluate(node.right))
            raise SyntaxError

        text = " ".join(text.replace("\\\n", " ").split())
        try:
            bare = re.sub(r"\b(0x[\da-fA-F]+|\d+)[uUlL]+\b", r"\1", text)
            return evaluate(ast.parse(bare, mode="eval").body)
        except SyntaxError:
            raise self.refusal(f"cannot read `{text}` as an integer") from None

    def function(self, match: re.Match[str]) -> Function:
        parameters: list[Parameter] = []
        text = match["parameters"].strip()
        for each in [] if text == "void" else text.split(","):
            parameter = re.fullmatch(VARIABLE + r"(?P<name>\w+)", each.strip())
            if not parameter:
                raise self.refusal(f"{match['name']}: cannot read `{each.strip()}` as a type and "
                                   "a parameter's name")
            parameters.append({"name": parameter["name"], "type": type_of(parameter)})
        return {"name": match["name"], "header": self.path.name, "doc": self.doc(match),
                "returns": type_of(match), "parameters": parameters}

    def read_directive(self, match: re.Match[str]) -> None:
        word, name, body = match["word"], match["name"], match["body"]
        self.depth += word.startswith("if") - (word == "endif")
        # Macros with parameters are only sugar, and an empty one guards a header.
        if word != "define" or body.startswith("(") or not body.strip() or name in MARKERS:
            return
        self.refuse_if_conditional(name)
        if text := re.fullmatch(r'\s*"([^"\\]*)"\s*', body):
            value: int | str = text[1]
        else:
            value = self.values[name] = self.number(body)
        self.api["constants"].append(
            {"name": name, "header": self.path.name, "doc": self.doc(match), "value": value})

    def refuse_if_conditional(self, name: str) -> None:
        if self.depth > 1:
            raise self.refusal(f"{name} is declared under #if, but one API serves every platform")

    def read_enum(self, match: re.Match[str]) -> None:
        pattern = r"(?P<name>\w+)\s*=(?P<value>[^,@]+),?" + AFTER
        values: list[Enumerator] = []
        for _, each in self.scan({"value": pattern}, *match.span("body")):
            value = self.values[each["name"]] = self.number(each["value"])
            values.append({"name": each["name"], "value": value, "doc": self.doc(each)})
        ending = match["name"].rpartition("_")[2]
        kind = {"flag": "flags", "limit": "limits", "size": "limits"}.get(ending, "choice")
        self.api["enums"].append({"name": match["name"], "header": self.path.name,
                                  "doc": self.doc(match), "kind": kind, "values": values})

    def read_struct(self, match: re.Match[str]) -> None:
        patterns = {"value": VARIABLE + r"(?P<name>\w+)(?:\[(?P<length>[^\]]+)\])?;" + AFTER,
                    "callback": POINTER_TO_FUNCTION + ";" + AFTER}
        members: list[Member] = []
        for kind, each in self.scan(patterns, *match.span("body")):
            c_type, length = type_of(each), 0
            if kind == "callback":
                callback = self.function(each)
                callback["name"] = f"{match['name']}_{each['name']}_fn"
                self.api["callbacks"].append(callback)
                c_type = {"base": callback["name"], "const": False, "pointers": 0}
            elif each["length"]:
                length = self.number(each["length"])
            members.append({"name": each["name"], "type": c_type, "length": length,
                            "offset64": 0, "offset32": 0, "doc": self.doc(each)})
        self.api["structs"].append({"name": match["name"], "header": self.path.name,
                                    "doc": self.doc(match), "size64": 0, "size32": 0,
                                    "members": members})

    def read(self) -> None:
        patterns = {
            "directive": r"#[ \t]*(?P<word>\w+)[ \t]*(?P<name>\w*)(?P<body>(?:\\\n|[^\n@])*)"
                         + AFTER,
            "marker": r"ONREP_(?:BEGIN|END)\b",
            "enum": r"enum\s+(?P<name>\w+)" + BODY + ";",
            "struct": r"typedef\s+struct\s+(?P<name>\w+)" + BODY + "(?P=name);",
            "opaque": r"typedef\s+struct\s+(?P<name>\w+)\s+(?P=name);" + AFTER,
            "alias": r"typedef\s+(?P<base>\w+)\s+(?P<name>\w+);" + AFTER,
            "callback": r"typedef\s+" + POINTER_TO_FUNCTION + ";",
            "function": r"ONREP_API\s+" + VARIABLE + r"(?P<name>\w+)" + PARAMETERS + ";",
        }
        for kind, match in self.scan(patterns, 0, len(self.text)):
            if kind not in ("directive", "marker"):
                self.refuse_if_conditional(match["name"])
            if kind == "directive":
                self.read_directive(match)
            elif kind == "enum":
                self.read_enum(match)
            elif kind == "struct":
                self.read_struct(match)
            elif kind == "opaque":
                self.api["opaques"].append(self.declaration(match))
            elif kind == "alias":
                self.api["aliases"].append({"name": match["name"], "header": self.path.name,
                                            "doc": self.doc(match), "base": match["base"]})
            elif kind == "callback":
                self.api["callbacks"].append(self.function(match))
            elif kind == "function":
                self.api["functions"].append(self.function(match))


def type_of(match: re.Match[str]) -> Type:
    return {"base": match["base"], "const": bool(match["const"]), "pointers": len(match["stars"])}


def read_headers(folder: Path) -> Api:
    api: Api = {"format": FORMAT, "constants": [], "aliases": [], "opaques": [], "enums": [],
                "callbacks": [], "structs": [], "functions": []}
    values: dict[str, int] = {}
    seen: set[Path] = set()

    def visit(path: Path) -> None:
        if path in seen:
            return
        seen.add(path)
        for name in re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.M):
            visit(folder / name)
        Header(path, api, values).read()

    for path in sorted(folder.glob("*.h")):
        if path.name != "web.h":  # another library's
            visit(path)
    if not api["functions"]:
        raise Refusal(f"{folder}: no header there declares a function")
    check_rules(api)
    add_meanings(api)
    return api
