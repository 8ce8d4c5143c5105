// Reads an index store through libIndexStore's C interface, which Xcode ships without a header.
import Foundation

struct Occurrence: Encodable {
  let usr: String
  let kind: Int32
  let roles: UInt64
  let line: UInt32
  let column: UInt32
  var overrides: [String] = []
  /// What a definition is a member of.
  var parent: String?
}

private typealias Handle = UnsafeMutableRawPointer
// The library passes a string as a pointer and a length, which is how C passes an `iovec`.
private typealias Text = iovec
private typealias Applier = @convention(c) (Handle, Handle) -> Bool

private let childOf: UInt64 = 1 << 9
private let overrideOf: UInt64 = 1 << 11

private func fail(_ message: String) -> Never {
  FileHandle.standardError.write(Data("\(message)\n".utf8))
  exit(1)
}

private func string(_ text: Text) -> String {
  String(decoding: UnsafeRawBufferPointer(start: text.iov_base, count: text.iov_len), as: UTF8.self)
}

private final class Library {
  private let handle: Handle
  private var found: [String: Handle] = [:]

  init(path: String) {
    guard let handle = dlopen(path, RTLD_LAZY) else { fail("cannot load \(path): \(String(cString: dlerror()))") }
    self.handle = handle
  }

  func function<Function>(_ name: String, as type: Function.Type) -> Function {
    guard let address = found[name] ?? dlsym(handle, "indexstore_\(name)") else { fail("libIndexStore has no \(name)") }
    found[name] = address
    return unsafeBitCast(address, to: type)
  }

  func text(_ name: String, _ of: Handle) -> String { string(function(name, as: (@convention(c) (Handle) -> Text).self)(of)) }
  func kind(_ name: String, _ of: Handle) -> Int32 { function(name, as: (@convention(c) (Handle) -> Int32).self)(of) }
  func roles(_ name: String, _ of: Handle) -> UInt64 { function(name, as: (@convention(c) (Handle) -> UInt64).self)(of) }
  func part(_ name: String, _ of: Handle) -> Handle { function(name, as: (@convention(c) (Handle) -> Handle).self)(of) }

  /// What `each` gets lasts only until it returns.
  func forEach(_ name: String, _ of: Handle, _ each: @escaping (Handle) -> Void) {
    var each = each
    let apply = function(name, as: (@convention(c) (Handle, Handle, Applier) -> Bool).self)
    withUnsafeMutablePointer(to: &each) { context in
      _ = apply(of, context) { context, item in
        context.assumingMemoryBound(to: ((Handle) -> Void).self).pointee(item)
        return true
      }
    }
  }
}

struct IndexStore {
  private let library: Library
  private let store: Handle

  init(library libraryPath: String, path: String) {
    library = Library(path: libraryPath)
    let create = library.function("store_create", as: (@convention(c) (UnsafePointer<CChar>, Handle?) -> Handle?).self)
    guard let store = create(path, nil) else { fail("there is no index store in \(path)") }
    self.store = store
  }

  func occurrences(in record: String) -> [Occurrence] {
    let open = library.function("record_reader_create", as: (@convention(c) (Handle, UnsafePointer<CChar>, Handle?) -> Handle?).self)
    guard let reader = open(store, record, nil) else { fail("cannot read \(record) in the index store") }
    var all: [Occurrence] = []
    library.forEach("record_reader_occurrences_apply_f", reader) { all.append(read($0)) }
    return all
  }

  private func read(_ occurrence: Handle) -> Occurrence {
    typealias Place = @convention(c) (Handle, UnsafeMutablePointer<UInt32>, UnsafeMutablePointer<UInt32>) -> Void
    var (line, column): (UInt32, UInt32) = (0, 0)
    library.function("occurrence_get_line_col", as: Place.self)(occurrence, &line, &column)
    let symbol = library.part("occurrence_get_symbol", occurrence)
    var result = Occurrence(
      usr: library.text("symbol_get_usr", symbol), kind: library.kind("symbol_get_kind", symbol),
      roles: library.roles("occurrence_get_roles", occurrence), line: line, column: column)
    library.forEach("occurrence_relations_apply_f", occurrence) { relation in
      let roles = library.roles("symbol_relation_get_roles", relation)
      let usr = library.text("symbol_get_usr", library.part("symbol_relation_get_symbol", relation))
      if roles & overrideOf != 0 { result.overrides.append(usr) }
      if roles & childOf != 0 { result.parent = usr }
    }
    return result
  }
}
