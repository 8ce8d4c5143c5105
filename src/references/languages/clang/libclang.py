"""The part of libclang's stable C interface that the dumper calls. Clang's own bindings fit one release each."""
from __future__ import annotations

from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p, string_at
from typing import Any, Callable, NamedTuple


class String(Structure):
    _fields_ = [("data", c_void_p), ("flags", c_uint)]


class Location(Structure):
    _fields_ = [("pointers", c_void_p * 2), ("data", c_uint)]

    @property
    def is_in_macro(self) -> bool:
        """libclang answers this only for the main file. Every release marks such a location with its top bit."""
        return self.data >> 31 == 1


class UnsavedFile(Structure):
    _fields_ = [("path", c_char_p), ("text", c_char_p), ("length", c_ulong)]


class Range(Structure):
    _fields_ = [("pointers", c_void_p * 2), ("begin", c_uint), ("end", c_uint)]


class RangeList(Structure):
    _fields_ = [("count", c_uint), ("ranges", POINTER(Range))]


class Cursor(Structure):
    _fields_ = [("kind", c_int), ("xdata", c_int), ("pointers", c_void_p * 3)]


class Type(Structure):
    _fields_ = [("kind", c_int), ("pointers", c_void_p * 2)]


class Position(NamedTuple):
    file: int | None
    line: int
    offset: int


Visitor = CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)
InclusionVisitor = CFUNCTYPE(None, c_void_p, POINTER(Location), c_uint, c_void_p)
CONTINUE, RECURSE = 1, 2

# The result's type, then the parameters'.
SIGNATURES: dict[str, list[Any]] = {
    "CompilationDatabase_fromDirectory": [c_void_p, c_char_p, POINTER(c_int)],
    "CompilationDatabase_getCompileCommands": [c_void_p, c_void_p, c_char_p],
    "CompileCommand_getArg": [String, c_void_p, c_uint],
    "CompileCommand_getDirectory": [String, c_void_p],
    "CompileCommand_getNumArgs": [c_uint, c_void_p],
    "CompileCommands_dispose": [None, c_void_p],
    "CompileCommands_getCommand": [c_void_p, c_void_p, c_uint],
    "Cursor_getArgument": [Cursor, Cursor, c_uint],
    "Cursor_getNumArguments": [c_int, Cursor],
    "Cursor_getStorageClass": [c_int, Cursor],
    "Cursor_isAnonymousRecordDecl": [c_uint, Cursor],
    "CXXMethod_isDefaulted": [c_uint, Cursor],
    "CXXMethod_isPureVirtual": [c_uint, Cursor],
    "CXXMethod_isStatic": [c_uint, Cursor],
    "CXXMethod_isVirtual": [c_uint, Cursor],
    "File_isEqual": [c_int, c_void_p, c_void_p],
    "Location_isInSystemHeader": [c_int, Location],
    "createIndex": [c_void_p, c_int, c_int],
    "disposeOverriddenCursors": [None, POINTER(Cursor)],
    "disposeSourceRangeList": [None, POINTER(RangeList)],
    "disposeString": [None, String],
    "disposeTranslationUnit": [None, c_void_p],
    "getCString": [c_char_p, String],
    "getCXXAccessSpecifier": [c_int, Cursor],
    "getCanonicalCursor": [Cursor, Cursor],
    "getCanonicalType": [Type, Type],
    "getCursorAvailability": [c_int, Cursor],
    "getCursorDefinition": [Cursor, Cursor],
    "getCursorExtent": [Range, Cursor],
    "getCursorLexicalParent": [Cursor, Cursor],
    "getCursorLinkage": [c_int, Cursor],
    "getCursorLocation": [Location, Cursor],
    "getCursorReferenced": [Cursor, Cursor],
    "getCursorSemanticParent": [Cursor, Cursor],
    "getCursorSpelling": [String, Cursor],
    "getCursorType": [Type, Cursor],
    "getCursorUSR": [String, Cursor],
    "getDiagnostic": [c_void_p, c_void_p, c_uint],
    "getDiagnosticLocation": [Location, c_void_p],
    "getDiagnosticSeverity": [c_int, c_void_p],
    "getDiagnosticSpelling": [String, c_void_p],
    "getFile": [c_void_p, c_void_p, c_char_p],
    "getFileContents": [c_void_p, c_void_p, c_void_p, POINTER(c_size_t)],
    "getFileLocation": [None, Location, POINTER(c_void_p), POINTER(c_uint), POINTER(c_uint), POINTER(c_uint)],
    "getFileName": [String, c_void_p],
    "getIncludedFile": [c_void_p, Cursor],
    "getInclusions": [None, c_void_p, InclusionVisitor, c_void_p],
    "getNumDiagnostics": [c_uint, c_void_p],
    "getOverriddenCursors": [None, Cursor, POINTER(POINTER(Cursor)), POINTER(c_uint)],
    "getRangeEnd": [Location, Range],
    "getRangeStart": [Location, Range],
    "getSkippedRanges": [POINTER(RangeList), c_void_p, c_void_p],
    "getSpecializedCursorTemplate": [Cursor, Cursor],
    "getTemplateCursorKind": [c_int, Cursor],
    "getTranslationUnitCursor": [Cursor, c_void_p],
    "getTypeDeclaration": [Cursor, Type],
    "isCursorDefinition": [c_uint, Cursor],
    "parseTranslationUnit2FullArgv": [
        c_int, c_void_p, c_char_p, POINTER(c_char_p), c_int, c_void_p, c_uint, c_uint, POINTER(c_void_p)
    ],
    "visitChildren": [c_uint, Cursor, Visitor, c_void_p],
}


class Clang:
    """Its attributes are libclang's functions without `clang_`. Those that return a string return a `str`."""

    def __init__(self, path: str) -> None:
        library = CDLL(path)
        for name, (result, *parameters) in SIGNATURES.items():
            function = getattr(library, f"clang_{name}")
            function.restype, function.argtypes = result, parameters
            if result is String:
                function.errcheck = self._text
            setattr(self, name, function)

    def _text(self, string: String, *_: object) -> str:
        text = self.getCString(string) or b""
        self.disposeString(string)
        return text.decode("utf-8", "replace")

    def position(self, location: Location) -> Position:
        """Where it is written. Within a macro, that is its argument or else its use. `#line` does not move it."""
        file, line, offset = c_void_p(), c_uint(), c_uint()
        self.getFileLocation(location, byref(file), byref(line), None, byref(offset))
        return Position(file.value, line.value, offset.value)

    def ends_of(self, extent: Range) -> tuple[Position, Position]:
        return self.position(self.getRangeStart(extent)), self.position(self.getRangeEnd(extent))

    def bounds(self, cursor: Cursor) -> tuple[Position, Position]:
        return self.ends_of(self.getCursorExtent(cursor))

    def contents(self, unit: c_void_p, file: int) -> bytes:
        """The bytes that were parsed, whatever the disk holds now."""
        size = c_size_t()
        start = self.getFileContents(unit, file, byref(size))
        return string_at(start, size.value) if start else b""

    def files_read(self, unit: c_void_p) -> list[tuple[str, bytes]]:
        files: set[int] = set()
        self.getInclusions(unit, InclusionVisitor(lambda file, *_: files.add(file)), None)
        return [(self.getFileName(file), self.contents(unit, file)) for file in files]

    def inclusions(self, unit: c_void_p) -> list[tuple[int, list[Position]]]:
        """Each time that a file was entered, with the `#include`s that led there."""
        found: list[tuple[int, list[Position]]] = []

        def note(file: int, stack: Any, depth: int, _: object) -> None:
            found.append((file, [self.position(stack[index]) for index in range(depth)]))

        self.getInclusions(unit, InclusionVisitor(note), None)
        return found

    def children(self, cursor: Cursor) -> list[Cursor]:
        found: list[Cursor] = []
        self.visit(cursor, lambda child, _: found.append(child) or CONTINUE)
        return found

    def overridden(self, method: Cursor) -> list[Cursor]:
        cursors, count = POINTER(Cursor)(), c_uint()
        self.getOverriddenCursors(method, byref(cursors), byref(count))
        found = [Cursor.from_buffer_copy(cursors[index]) for index in range(count.value)]
        if cursors:
            self.disposeOverriddenCursors(cursors)
        return found

    def visit_from(self, unit: c_void_p, outermost: list[Cursor] | None, visitor: Callable[[Cursor, Cursor], int]) -> None:
        """Visits these cursors of a unit and what they hold, or else all of it."""
        top = self.getTranslationUnitCursor(unit)
        for cursor in self.children(top) if outermost is None else outermost:
            if visitor(cursor, top) == RECURSE:
                self.visit(cursor, visitor)

    def visit(self, cursor: Cursor, visitor: Callable[[Cursor, Cursor], int]) -> None:
        # ctypes prints and drops what a callback raises, which would leave a file short of definitions.
        raised: list[BaseException] = []

        def guarded(child: Cursor, parent: Cursor, _: object) -> int:
            try:
                return visitor(child, parent)
            except BaseException as error:
                raised.append(error)
                return 0

        self.visitChildren(cursor, Visitor(guarded), None)
        if raised:
            raise raised[0]
