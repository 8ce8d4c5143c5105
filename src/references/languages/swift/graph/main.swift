// Prints a line of JSON for each name on stdin. With no argument those are files, and it prints what SwiftSyntax sees in them.
// With the paths of libIndexStore and of an index store they are records, and it prints their occurrences.
import Foundation

let arguments = CommandLine.arguments
let store = arguments.count == 3 ? IndexStore(library: arguments[1], path: arguments[2]) : nil

for bytes in FileHandle.standardInput.readDataToEndOfFile().split(separator: 0) {
  let name = String(decoding: bytes, as: UTF8.self)
  let answer: any Encodable = try store?.occurrences(in: name) ?? FileSyntax(path: name)
  FileHandle.standardOutput.write(try JSONEncoder().encode(answer) + [UInt8(ascii: "\n")])
}
