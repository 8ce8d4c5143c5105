"""The definitions that one file of a translation unit holds."""
from __future__ import annotations

import re
from typing import Iterator

from extents import Extents, instantiation_lines
from kinds import (
    ALSO, CALLABLES, CATEGORIES, CLASS_METHOD, CLASS_REFERENCE, CONCEPT, CONSTRUCTOR, CONVERSION, DESTRUCTOR, EXPANSION,
    EXTERN_STORAGE, FIELD, FORWARD, FRIEND, FUNCTION, INSTANCE_VARIABLE, KINDS, LAST_DECLARATION, MACRO, METHOD, NAMESPACE, PARAMETER,
    PRIVATE, PROPERTY, PROTECTED, SELECTORS, STATIC_STORAGE, TAGGED, TEMPLATES, TRANSLATION_UNIT, TYPEDEF, UNEXPOSED,
    VARIABLE,
)
from libclang import CONTINUE, RECURSE, Clang, Cursor, Location, Position
from preprocessor import branches, guards
from signature import parameters, visibility

Definition = dict[str, object]

# `template class Box<int>;` makes code from a definition that is elsewhere.
INSTANTIATION = re.compile(rb"(extern\s+)?template\s+[^<\s]")
WORD = re.compile(rb"[\w$\x80-\xff]+")
# `Lock lock;`, with no value, star or brackets.
BARE_NAME = re.compile(rb"(?<![*&])(?<![*&] )\w+\s*[;,]")
DECLARATOR_GOES_ON = re.compile(rb"\s*[({;]")
# The identifier of a struct or enum that has only a typedef's name ends in this.
NAMED_BY_TYPEDEF = re.compile(r"@[SUE]A@[^@]*$")
# Of CXAvailabilityKind. It is what `= delete` makes of a function.
NOT_AVAILABLE = 2

# `typedef struct Box Box;` declares the struct again. Clang has a cursor for that only where it is the first to.
OF_ITS_TAG = re.compile(rb"typedef\s+(struct|union|enum)\s+(\w+)\s+\2\s*;")
TAGS = {word: kind for kind, word in TAGGED.items()}


def key_of(location: Location, at: Position) -> int:
    """One use of a macro may declare a name twice."""
    return location.data if location.is_in_macro else at.offset


class Listing:
    def __init__(self, clang: Clang, file: int, source: bytes, language: str) -> None:
        self.clang, self.file, self.source, self.language = clang, file, source, language
        self.branches = list(branches(source))
        self.guards = guards(source)
        self.extents = Extents(clang, file, source)
        self.properties: set[int] = set()
        # The lines of declarations that only name what is defined elsewhere. A tool may list those or not.
        self.mentions = list(instantiation_lines(source))
        # By the place of its tag, the other name of `typedef struct tag { … } Name`.
        self.typedefs: dict[int, str] = {}
        # A struct that a typedef or a variable declares is visited twice.
        self.found: dict[tuple[object, ...], Definition] = {}

    def visit(self, cursor: Cursor, parent: Cursor) -> int:
        clang = self.clang
        if cursor.kind == FRIEND:
            self.note_mention(cursor)
        if cursor.kind in FORWARD and parent.kind == TRANSLATION_UNIT:
            self.add_forward(cursor)
        if cursor.kind > LAST_DECLARATION and cursor.kind not in (CONCEPT, MACRO, EXPANSION):
            return RECURSE
        location = clang.getCursorLocation(cursor)
        at = clang.position(location)
        if not clang.File_isEqual(at.file, self.file):
            return CONTINUE
        kind = self.kind_of(cursor)
        if kind == PARAMETER or kind == UNEXPOSED and parent.kind == UNEXPOSED and self.is_binding(parent):
            self.add_local(cursor, at)
            return RECURSE
        if kind == EXPANSION:
            self.extents.note_expansion(cursor)
        if kind == PROPERTY:
            self.properties.add(at.offset)
        if kind == UNEXPOSED and clang.getCursorSpelling(cursor).startswith("<deduction guide"):
            self.note_mention(cursor)
            return CONTINUE
        # libclang has no kind for a variable template.
        if kind == UNEXPOSED and self.source.startswith(b"template", clang.bounds(cursor)[0].offset):
            kind = VARIABLE
        if kind in ALSO:
            self.add_also(cursor, kind, at)
        if kind not in KINDS:
            return RECURSE
        start = clang.bounds(cursor)[0].offset
        by_macro = location.is_in_macro
        # Clang gives `= default` a body only once something in the unit uses it.
        whole = bool(clang.isCursorDefinition(cursor)) and not clang.CXXMethod_isDefaulted(cursor)
        # The accessors that Clang makes for a property are not in the text.
        implicit = kind in SELECTORS and (at.offset in self.properties or not by_macro and self.source[start] not in b"+-")
        if implicit or INSTANTIATION.match(self.source, start) or not whole and parent.kind == FRIEND:
            return CONTINUE
        if kind in TAGGED and parent.kind == TYPEDEF:
            self.typedefs.setdefault(location.data, clang.getCursorSpelling(parent))
        name = self.name_of(cursor)
        if name and not (kind in TAGGED and NAMED_BY_TYPEDEF.search(clang.getCursorUSR(cursor))):
            tags = {**self.tags(cursor, name, at.line), "signature": kind in CALLABLES and not whole}
            tags["prototype"] = tags["signature"] and kind not in SELECTORS and not clang.CXXMethod_isDefaulted(cursor)
            lines = self.extents.lines(cursor, at.line, not by_macro and (tags["signature"] or KINDS[kind] == "type"))
            definition = {"name": name, "kind": KINDS[kind], "line": at.line, **lines, **self.place(cursor, at.offset)}
            if alias := self.alias_of(cursor):
                definition["aliases"] = [alias]
            elif tags["macro-made"] and (whole or kind not in TAGGED):
                definition["also"] = "macro-made"
                tags["pasted"] = self.word_at(at.offset) != name
            if kind == CONVERSION and (resolved := clang.getCursorSpelling(cursor)) != name:
                definition["aliases"] = [resolved]
            definition["tags"] = [tag for tag, holds in tags.items() if holds]
            definition.update(visibility(clang, cursor, self.language))
            if kind in CALLABLES and self.language != "objc" and not by_macro:
                definition.update(parameters(clang, cursor, self.source))
            # A forward declaration: `class Footer;`.
            if kind in TAGGED and not whole:
                definition["debatable"] = True
            self.found[key_of(location, at), kind, name, definition.get("owner")] = definition
            if kind == TYPEDEF and (tag := OF_ITS_TAG.match(self.source, start)):
                definition["tags"].append(tag[1].decode())
                declared = {**definition, "kind": tag[1].decode(), "tags": [], "debatable": True}
                self.found.setdefault((tag.start(2), TAGS[declared["kind"]], name, definition.get("owner")), declared)
        return RECURSE

    def add_forward(self, cursor: Cursor) -> None:
        at, name = self.clang.position(self.clang.getCursorLocation(cursor)), self.clang.getCursorSpelling(cursor)
        if self.clang.File_isEqual(at.file, self.file):
            self.found[at.offset, cursor.kind, name, None] = {"name": name, "kind": FORWARD[cursor.kind], "line": at.line, "debatable": True}

    def note_mention(self, cursor: Cursor) -> None:
        start, end = self.clang.bounds(cursor)
        is_here = all(self.clang.File_isEqual(each.file, self.file) for each in (start, end))
        if is_here and b"{" not in self.source[start.offset : end.offset]:
            self.mentions.append((start.line, end.line))

    def is_binding(self, cursor: Cursor) -> bool:
        """libclang has no kind for `auto [key, value]`, nor for its names."""
        return self.clang.getCursorSpelling(cursor).startswith("[")

    def add_local(self, cursor: Cursor, at: Position) -> None:
        if name := self.clang.getCursorSpelling(cursor):
            lines = {} if cursor.kind == PARAMETER else self.extents.lines(cursor, at.line, False)
            local = {"name": self.alias_of(cursor) or name, "kind": "variable", "line": at.line, "local": True, "debatable": True}
            self.found[at.offset, VARIABLE, name, None] = {**local, **lines, "tags": []}

    def add_also(self, cursor: Cursor, kind: int, at: Position) -> None:
        clang = self.clang
        name, start, location = clang.getCursorSpelling(cursor), clang.bounds(cursor)[0].offset, clang.getCursorLocation(cursor)
        holder = clang.getCursorSemanticParent(cursor)
        static_member = kind == VARIABLE and self.kind_of(holder) in TAGGED
        place = self.place(cursor, at.offset)
        if kind == VARIABLE and "local" in place:
            return self.add_local(cursor, at)
        # The variable that Clang makes for a property has no type in the text.
        synthesized = kind == INSTANCE_VARIABLE and (start == at.offset or at.offset in self.properties)
        if not name or "(" in name or synthesized or INSTANTIATION.match(self.source, start):
            return
        also = "field" if static_member else ALSO[kind]
        written = self.source.startswith(name.encode(), at.offset)
        lines = self.extents.lines(cursor, at.line, written and also in ("field", "variable"))
        definition = {"name": name, "kind": also, "line": at.line, **lines, **place}
        if kind == MACRO:
            definition.pop("headerLine", None)
        if kind in (MACRO, FIELD, VARIABLE) and (end := self.extents.statement_end(cursor, kind == MACRO)):
            definition["otherEndLines"] = [end]
        if alias := self.alias_of(cursor):
            definition["aliases"] = [alias]
        if not (written or alias) or self.is_debatable(cursor, kind, holder, at.offset):
            definition["debatable"] = True
        else:
            tags = self.tags(cursor, name, at.line)
            tags["function-like"] = kind == MACRO and self.source.startswith(b"(", at.offset + len(name.encode()))
            tags["bare name"] = also == "variable" and bool(BARE_NAME.match(self.source, at.offset))
            tags["in a nameless type"] = bool(NAMED_BY_TYPEDEF.search(clang.getCursorUSR(holder) or ""))
            definition.update(visibility(clang, cursor, self.language), also=also, tags=[tag for tag, holds in tags.items() if holds])
        self.found[key_of(location, at), kind, name, definition.get("owner")] = definition

    def is_debatable(self, cursor: Cursor, kind: int, holder: Cursor, offset: int) -> bool:
        clang = self.clang
        if kind == MACRO:
            return offset in self.guards
        if kind == FIELD:
            # In `struct { int x; } point;` it has no owner that tools agree on.
            return not self.name_of(holder) and not clang.Cursor_isAnonymousRecordDecl(holder)
        if kind != VARIABLE:
            return False
        # These repeat a declaration that is elsewhere: `int Box::count = 0;` and `extern int count;`.
        if self.kind_of(holder) in TAGGED:
            return self.kind_of(clang.getCursorLexicalParent(cursor)) not in TAGGED
        return clang.Cursor_getStorageClass(cursor) == EXTERN_STORAGE and not clang.isCursorDefinition(cursor)

    def word_at(self, offset: int) -> str:
        word = WORD.match(self.source, offset)
        return word[0].decode("utf-8", "replace") if word else ""

    def alias_of(self, cursor: Cursor) -> str | None:
        """Its name in the text, where a macro with no arguments only renames it: `#define open lib_open`."""
        location = self.clang.getCursorLocation(cursor)
        if self.kind_of(cursor) in (CONSTRUCTOR, DESTRUCTOR) and (alias := self.alias_of(self.clang.getCursorSemanticParent(cursor))):
            alias = "~" * (cursor.kind == DESTRUCTOR) + alias
            return alias if self.source.startswith(alias.encode(), self.clang.position(location).offset) else None
        if not location.is_in_macro:
            return None
        at, start = self.clang.position(location), self.clang.bounds(cursor)[0]
        word = self.word_at(at.offset)
        is_renamed = self.extents.expansions.get(at.offset) == at.offset + len(word.encode()) and start.offset < at.offset
        return word if is_renamed and self.clang.File_isEqual(at.file, self.file) else None

    def is_macro_made(self, cursor: Cursor, name: str) -> bool:
        """Not where the text has the declaration, and a macro renames or wraps it: `DEPRECATED(int old(void));`."""
        location = self.clang.getCursorLocation(cursor)
        if not location.is_in_macro or self.alias_of(cursor):
            return False
        offset = self.clang.position(location).offset
        return self.word_at(offset) != name or not DECLARATOR_GOES_ON.match(self.source, offset + len(name.encode()))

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
        owners = [self.class_of(cursor)] if cursor.kind in CATEGORIES else []
        written = owners.copy()
        depth = 0
        for outer in self.ancestors(cursor, "getCursorSemanticParent"):
            kind = self.kind_of(outer)
            name = self.class_of(outer) if kind in CATEGORIES else self.name_of(outer)
            in_lambda = kind == METHOD and not self.name_of(self.clang.getCursorSemanticParent(outer))
            if name and not in_lambda and (kind in KINDS or kind == NAMESPACE):
                owners.append(name)
                written.append(self.typedefs.get(self.clang.getCursorLocation(outer).data) or self.alias_of(outer) or name)
                depth += kind != NAMESPACE
        holder = self.clang.getCursorSemanticParent(cursor)
        nameless = holder.kind in TAGGED and (not self.name_of(holder) or NAMED_BY_TYPEDEF.search(self.clang.getCursorUSR(holder)))
        extras = {
            "anyOwner": bool(nameless),
            "owner": ".".join(reversed(owners)),
            "ownerAliases": written != owners and [".".join(reversed(written))],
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
        # What a typedef defines in place, as in `typedef struct { … } Point;`.
        bodies: dict[str, bool] = {}

        def note(child: Cursor, _: Cursor) -> int:
            if child.kind == PARAMETER:
                ends.append(clang.bounds(child)[1].line)
            elif kind == TYPEDEF and child.kind in TAGGED and clang.isCursorDefinition(child):
                bodies[TAGGED[child.kind]] = True
            return CONTINUE

        if kind in CALLABLES or kind == TYPEDEF:
            clang.visit(cursor, note)
        holder = clang.getCursorLexicalParent(cursor)
        return {
            **bodies,
            "constructor": kind == CONSTRUCTOR,
            "deleted": kind in CALLABLES and kind not in SELECTORS and clang.getCursorAvailability(cursor) == NOT_AVAILABLE,
            "destructor": kind == DESTRUCTOR,
            "friend": kind == FUNCTION and self.kind_of(holder) in TAGGED,
            "generic": cursor.kind in TEMPLATES,
            "in category": holder.kind in CATEGORIES,
            "macro-made": self.is_macro_made(cursor, name),
            "multi-line signature": max(ends) > line,
            "not public": clang.getCXXAccessSpecifier(cursor) in (PROTECTED, PRIVATE),
            "operator": bool(re.match(r"operator\b", name)) and kind not in SELECTORS,
            "out of line": KINDS.get(kind) == "method" and kind not in SELECTORS and self.kind_of(holder) not in TAGGED,
            "static": kind == CLASS_METHOD
            or clang.CXXMethod_isStatic(cursor)
            # Asked about a macro, libclang answers from whatever lies in memory.
            or (kind != MACRO and clang.Cursor_getStorageClass(cursor) == STATIC_STORAGE),
            "virtual": clang.CXXMethod_isVirtual(cursor),
        }
