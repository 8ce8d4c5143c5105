"""The definitions that one file of a translation unit holds."""
from __future__ import annotations

import re
from typing import Iterator

from libclang import CONTINUE, RECURSE, Clang, Cursor

Definition = dict[str, object]

# Values of CXCursorKind.
STRUCT, UNION, CLASS, ENUM, FUNCTION, PARAMETER, INTERFACE, CATEGORY, PROTOCOL, PROPERTY = 2, 3, 4, 5, 8, 10, 11, 12, 13, 14
INSTANCE_METHOD, CLASS_METHOD, IMPLEMENTATION, CATEGORY_IMPLEMENTATION, TYPEDEF, METHOD, NAMESPACE = range(16, 23)
CONSTRUCTOR, DESTRUCTOR, CONVERSION, TYPE_ALIAS, CLASS_REFERENCE, FRIEND, CONCEPT = 24, 25, 26, 36, 42, 603, 604
TEMPLATES = (30, 31, 32)
LAST_DECLARATION = 39
STATIC_STORAGE, PROTECTED, PRIVATE = 3, 2, 3

TAGGED = {STRUCT: "struct", UNION: "union", CLASS: "class", ENUM: "enum"}
SELECTORS = (INSTANCE_METHOD, CLASS_METHOD)
CATEGORIES = (CATEGORY, CATEGORY_IMPLEMENTATION)
CALLABLES = {FUNCTION: "function", **dict.fromkeys((METHOD, CONSTRUCTOR, DESTRUCTOR, CONVERSION, *SELECTORS), "method")}
KINDS = {
    **TAGGED,
    **CALLABLES,
    **dict.fromkeys((TYPEDEF, TYPE_ALIAS), "type"),
    **dict.fromkeys((INTERFACE, IMPLEMENTATION), "class"),
    **dict.fromkeys(CATEGORIES, "category"),
    PROTOCOL: "protocol",
    CONCEPT: "concept",
}

# `template class Box<int>;` makes code from a definition that is elsewhere.
INSTANTIATION = re.compile(rb"(extern\s+)?template\s+[^<\s]")
# The identifier of a struct or enum that has only a typedef's name ends in this.
NAMED_BY_TYPEDEF = re.compile(r"@[SUE]A@[^@]*$")
COMMENT_STRING_OR_DIRECTIVE = re.compile(
    rb'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
    rb'|#[ \t]*(if\w*|endif|define)\b[ \t]*(?:!\s*defined[ (]*)?(\w*)',
    re.S,
)


class Listing:
    def __init__(self, clang: Clang, file: int, source: bytes) -> None:
        self.clang, self.file, self.source = clang, file, source
        self.branches = list(branches(source))
        self.properties: set[int] = set()
        # A struct that a typedef or a variable declares is visited twice.
        self.found: dict[tuple[object, ...], Definition] = {}

    def visit(self, cursor: Cursor, parent: Cursor) -> int:
        clang = self.clang
        if cursor.kind > LAST_DECLARATION and cursor.kind != CONCEPT or cursor.kind == PARAMETER:
            return RECURSE
        location = clang.getCursorLocation(cursor)
        at = clang.position(location)
        if not clang.File_isEqual(at.file, self.file):
            return CONTINUE
        kind = self.kind_of(cursor)
        if kind == PROPERTY:
            self.properties.add(at.offset)
        if kind not in KINDS:
            return RECURSE
        start = clang.position(clang.getRangeStart(clang.getCursorExtent(cursor))).offset
        by_macro = not clang.Location_isFromMainFile(location)
        whole = bool(clang.isCursorDefinition(cursor))
        # The accessors that Clang makes for a property are not in the text.
        implicit = kind in SELECTORS and (at.offset in self.properties or not by_macro and self.source[start] not in b"+-")
        if implicit or INSTANTIATION.match(self.source, start) or not whole and (kind in TAGGED or parent.kind == FRIEND):
            return CONTINUE
        name = self.name_of(cursor)
        if name and not (kind in TAGGED and NAMED_BY_TYPEDEF.search(clang.getCursorUSR(cursor))):
            tags = {**self.tags(cursor, name, at.line), "macro-made": by_macro, "signature": kind in CALLABLES and not whole}
            definition = {"name": name, "kind": KINDS[kind], "line": at.line, **self.place(cursor, at.offset)}
            definition["tags"] = [tag for tag, holds in tags.items() if holds]
            self.found[at.offset, kind, name, definition.get("owner")] = definition
        return RECURSE

    def kind_of(self, cursor: Cursor) -> int:
        return self.clang.getTemplateCursorKind(cursor) if cursor.kind in TEMPLATES else cursor.kind

    def name_of(self, cursor: Cursor) -> str:
        name, kind = self.clang.getCursorSpelling(cursor), self.kind_of(cursor)
        if kind in (CONSTRUCTOR, DESTRUCTOR):
            return name.partition("<")[0]
        if kind == CONVERSION:
            # Clang spells the type with its aliases resolved, which no reader of the text would.
            offset = self.clang.position(self.clang.getCursorLocation(cursor)).offset
            written = re.compile(rb"operator\b[^(]*").match(self.source, offset)
            return " ".join(written[0].decode("utf-8", "replace").split()) if written else name
        # Clang describes what has no name: "(unnamed struct at …)", "<deduction guide for …>".
        return "" if name.startswith("<") or kind in TAGGED and "(" in name else name

    def place(self, cursor: Cursor, offset: int) -> Definition:
        """A namespace is part of the owner, but leaves its contents at the top level."""
        owners: list[str] = []
        depth = 0
        if cursor.kind in CATEGORIES:
            owners.append(self.class_of(cursor))
        for outer in self.ancestors(cursor, "getCursorSemanticParent"):
            kind = self.kind_of(outer)
            name = self.class_of(outer) if kind in CATEGORIES else self.name_of(outer)
            in_lambda = kind == METHOD and not self.name_of(self.clang.getCursorSemanticParent(outer))
            if name and not in_lambda and (kind in KINDS or kind == NAMESPACE):
                owners.append(name)
                depth += kind != NAMESPACE
        extras = {
            "owner": ".".join(reversed(owners)),
            "local": any(self.kind_of(outer) in CALLABLES for outer in self.ancestors(cursor, "getCursorLexicalParent")),
            "conditional": any(offset in branch for branch in self.branches),
        }
        return {"depth": depth, **{key: value for key, value in extras.items() if value}}

    def ancestors(self, cursor: Cursor, step: str) -> Iterator[Cursor]:
        while (cursor := getattr(self.clang, step)(cursor)).kind <= LAST_DECLARATION:
            yield cursor

    def class_of(self, category: Cursor) -> str:
        names: list[str] = []

        def note(child: Cursor, _: Cursor) -> int:
            if child.kind == CLASS_REFERENCE:
                names.append(self.clang.getCursorSpelling(child))
            return CONTINUE

        self.clang.visit(category, note)
        return names[0] if names else ""

    def tags(self, cursor: Cursor, name: str, line: int) -> dict[str, bool]:
        clang, kind = self.clang, self.kind_of(cursor)
        ends = [line]

        def note(child: Cursor, _: Cursor) -> int:
            if child.kind == PARAMETER:
                ends.append(clang.position(clang.getRangeEnd(clang.getCursorExtent(child))).line)
            return CONTINUE

        if kind in CALLABLES:
            clang.visit(cursor, note)
        holder = clang.getCursorLexicalParent(cursor)
        return {
            "constructor": kind == CONSTRUCTOR,
            "destructor": kind == DESTRUCTOR,
            "generic": cursor.kind in TEMPLATES,
            "in category": holder.kind in CATEGORIES,
            "multi-line signature": max(ends) > line,
            "not public": clang.getCXXAccessSpecifier(cursor) in (PROTECTED, PRIVATE),
            "operator": bool(re.match(r"operator\b", name)) and kind not in SELECTORS,
            "out of line": KINDS[kind] == "method" and kind not in SELECTORS and self.kind_of(holder) not in TAGGED,
            "static": kind == CLASS_METHOD
            or clang.CXXMethod_isStatic(cursor)
            or clang.Cursor_getStorageClass(cursor) == STATIC_STORAGE,
            "virtual": clang.CXXMethod_isVirtual(cursor),
        }


def branches(source: bytes) -> Iterator[range]:
    """The offsets between each `#if` and its `#endif`, but for an include guard's. libclang reports only inactive ones."""
    directives = [found for found in COMMENT_STRING_OR_DIRECTIVE.finditer(source) if found[1]]
    guarded = len(directives) > 2 and directives[1][1] == b"define" and directives[0][2] == directives[1][2]
    opened: list[int] = []
    for directive in directives[1 if guarded else 0 :]:
        if directive[1].startswith(b"if"):
            opened.append(directive.start())
        elif directive[1] == b"endif" and opened:
            yield range(opened.pop(), directive.start())
