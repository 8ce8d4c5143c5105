"""The calls in one file, and the functions that it uses without a written call."""
from __future__ import annotations

import re

from ids import INVALID, id_of, linker_name
from kinds import CALLABLES, CONSTRUCTOR, FIELD, TEMPLATES, VARIABLE
from libclang import Clang, Cursor, Position

# Values of CXCursorKind.
OVERLOADS, IMPLICIT, NAME, MEMBER, CALL, PARENTHESES, UNARY_OPERATOR, THIS = 49, 100, 101, 102, 103, 111, 112, 132
TYPE_NAME, INITIALIZERS, COMPOUND_LITERAL, FUNCTIONAL_CAST, NEW = 43, 119, 118, 128, 134
EXPRESSIONS = range(100, 200)

OPENS_ARGUMENTS = re.compile(rb"\s*[(<]")
OPENS_INITIALIZER = rb"\s*[({]"
QUALIFIERS = rb"(?:\w*(?:<[^;{}]*>)?::)*"
LAST_NAME = re.compile(rb"([\w\x80-\xff]+)\s*(?:<.*>)?$", re.S)
WORD = re.compile(rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*")

Record = dict[str, object]


class Calls:
    def __init__(self, clang: Clang, file: int, source: bytes) -> None:
        self.clang, self.file, self.source = clang, file, source
        # A macro may repeat its argument, so these are sets.
        self.sites: dict[tuple[object, ...], Record] = {}
        self.uses: dict[tuple[object, ...], Record] = {}
        # The names that a call has accounted for, by the address of their expression.
        self.callees: set[int] = set()
        # The offsets of the names that Clang bound, to anything.
        self.bound: set[int] = set()
        # The offsets of the names of variables, whose initializers may be constructions.
        self.variables: set[int] = set()

    def visit(self, cursor: Cursor, caller: str | None) -> None:
        if cursor.kind == CALL:
            self.visit_call(cursor, caller)
        elif cursor.kind in (NAME, MEMBER):
            self.visit_name(cursor, caller)
        elif cursor.kind in (INITIALIZERS, COMPOUND_LITERAL, FUNCTIONAL_CAST):
            self.use_type(cursor, caller)
        elif cursor.kind == NEW:
            for child in self.clang.children(cursor):
                if child.kind == TYPE_NAME:
                    self.use_type(child, caller)

    def use_type(self, cursor: Cursor, caller: str | None) -> None:
        """An aggregate is made with no constructor."""
        written = self.clang.getCursorType(cursor)
        for each in (written, self.clang.getCanonicalType(written)):
            declaration = self.clang.getTypeDeclaration(each)
            if declaration.kind not in INVALID:
                self.add_use(caller, id_of(self.clang, declaration), None)

    def add_construction(self, call: Cursor, constructor: Cursor, caller: str | None) -> None:
        """`Box(1)`, `new Box` and `Box box(1)` are written. A copy, a conversion and `Box box;` are not."""
        record = self.clang.getCursorSemanticParent(constructor)
        name, at = self.clang.getCursorSpelling(record).partition("<")[0], self.position(call)
        if at.offset in self.variables:
            pattern = WORD.pattern + OPENS_INITIALIZER
        else:
            pattern = QUALIFIERS + re.escape(name.encode()) + rb"\b(?:<[^;{}]*>)?(?!\s*(?:::|<))"
        if name and self.is_here(at) and re.compile(pattern).match(self.source, at.offset):
            self.add_site(caller, at, name, "new", id_of(self.clang, record))
        else:
            self.add_use(caller, id_of(self.clang, record), None)
            self.use_type(call, caller)

    def visit_call(self, call: Cursor, caller: str | None) -> None:
        clang = self.clang
        called = clang.getCursorReferenced(call)
        if called.kind == CONSTRUCTOR:
            self.add_construction(call, called, caller)
            return
        children = clang.children(call)
        if not children or children[0].kind not in EXPRESSIONS:
            return
        callee = self.unwrapped(children[0])
        # For `a + b` the children are a, the operator and b. The operator is then a use, as any other name is.
        operator = self.operator_of(children[1]) if len(children) > 1 else None
        if operator and operator != "operator()":
            return
        target = clang.getCursorReferenced(callee) if callee.kind in (NAME, MEMBER) else None
        at = self.position(callee)
        if target and self.is_function(target):
            self.add_bound(callee, target, caller)
        elif callee.kind in (NAME, MEMBER) and (target.kind == OVERLOADS or not clang.getCursorSpelling(target)):
            # In a template, what it calls depends on the arguments.
            self.callees.add(callee.pointers[1])
            self.add_site(caller, at, self.last_name(callee, target), self.shape_of(callee), "unresolved")
        # A copy that Clang leaves out is a call too, with nothing after its value.
        elif self.has_arguments(call, children[0]):
            name = clang.getCursorSpelling(target) if target else None
            site = self.add_site(caller, at, name, self.shape_of(callee), "dynamic")
            if target and target.kind in (FIELD, VARIABLE):
                site["candidates"] = [id_of(clang, target)]

    def has_arguments(self, call: Cursor, callee: Cursor) -> bool:
        ends = [self.clang.getRangeEnd(self.clang.getCursorExtent(each)) for each in (call, callee)]
        return ends[0].data != ends[1].data or self.is_in_macro(call) and bool(self.clang.getCursorSpelling(call))

    def add_bound(self, callee: Cursor, target: Cursor, caller: str | None) -> None:
        name, at = self.clang.getCursorSpelling(target), self.position(callee)
        # What a macro's body calls, and a conversion, are not written here. They are left to be uses.
        if self.is_written(name, at) and OPENS_ARGUMENTS.match(self.source, at.offset + len(name.encode())):
            self.callees.add(callee.pointers[1])
            site = self.add_site(caller, at, name, self.shape_of(callee), id_of(self.clang, target))
            site["linkerName"] = linker_name(self.clang, target)

    def is_written(self, name: str, at: Position) -> bool:
        return self.is_here(at) and self.source.startswith(name.encode(), at.offset)

    def is_here(self, at: Position) -> bool:
        return bool(self.clang.File_isEqual(at.file, self.file))

    def add_site(self, caller: str | None, at: Position, name: str | None, shape: str, to: str) -> Record:
        site = {"caller": caller, "line": at.line, "name": name or None, "shape": shape, "to": to}
        self.sites[caller, at.offset, name, to] = site
        return site

    def visit_name(self, cursor: Cursor, caller: str | None) -> None:
        self.bound.add(self.position(cursor).offset)
        if cursor.pointers[1] in self.callees:
            return
        target = self.clang.getCursorReferenced(cursor)
        if self.is_function(target):
            name, at = self.clang.getCursorSpelling(target), self.position(cursor)
            is_mention = self.is_written(name, at) and not OPENS_ARGUMENTS.match(self.source, at.offset + len(name.encode()))
            self.add_use(caller, id_of(self.clang, target), None, at.line if is_mention else None)
        elif target.kind == OVERLOADS:
            self.add_use(caller, "unresolved", self.clang.getCursorSpelling(target))

    def add_use(self, caller: str | None, to: str, name: str | None, line: int | None = None) -> None:
        self.uses[caller, to, name, line] = {"caller": caller, "to": to, "name": name, "line": line}

    def add_dropped(self, caller: str | None, start: int, end: int) -> None:
        """A macro may drop its arguments, as `assert` does under NDEBUG. Clang then never sees the calls in them,
        as it sees none in a macro's own body."""
        for word in WORD.finditer(self.source, start, end):
            is_call = self.source[word.end() : end].lstrip().startswith(b"(")
            if is_call and word.start() != start and word.start() not in self.bound:
                self.add_use(caller, "unresolved", word[0].decode("utf-8", "replace"))

    def unwrapped(self, expression: Cursor) -> Cursor:
        """The `f` of `(*f)`."""
        while expression.kind in (IMPLICIT, PARENTHESES, UNARY_OPERATOR):
            children = self.clang.children(expression)
            if len(children) != 1:
                break
            expression = children[0]
        return expression

    def operator_of(self, expression: Cursor) -> str | None:
        inner = self.unwrapped(expression)
        name = self.clang.getCursorSpelling(self.clang.getCursorReferenced(inner)) if inner.kind == NAME else ""
        return name if re.match(r"operator\b", name) else None

    def shape_of(self, callee: Cursor) -> str:
        if callee.kind == MEMBER:
            receivers = [child for child in self.clang.children(callee) if child.kind in EXPRESSIONS]
            if receivers and self.unwrapped(receivers[0]).kind != THIS:
                return "receiver"
            return "super" if self.source.endswith(b"::", 0, self.position(callee).offset) else "this"
        is_qualified = callee.kind == NAME and self.clang.bounds(callee)[0].offset < self.position(callee).offset
        return "qualified" if is_qualified else "plain"

    def last_name(self, callee: Cursor, target: Cursor) -> str | None:
        """libclang does not spell a name that depends on a template's arguments."""
        if target.kind == OVERLOADS:
            return self.clang.getCursorSpelling(target)
        start, end = self.clang.bounds(callee)
        last = re.split(rb"\.|->|::", self.source[start.offset : end.offset])[-1]
        written = None if self.is_in_macro(callee) else LAST_NAME.search(last)
        return written[1].decode("utf-8", "replace") if written else None

    def is_function(self, cursor: Cursor) -> bool:
        return (self.clang.getTemplateCursorKind(cursor) if cursor.kind in TEMPLATES else cursor.kind) in CALLABLES

    def is_in_macro(self, cursor: Cursor) -> bool:
        return self.clang.getCursorLocation(cursor).is_in_macro

    def position(self, cursor: Cursor) -> Position:
        return self.clang.position(self.clang.getCursorLocation(cursor))
