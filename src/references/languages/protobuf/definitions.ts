import type { DescriptorProto, EnumDescriptorProto, FieldDescriptorProto, FileDescriptorProto } from '@bufbuild/protobuf/wkt'
import type { LineRange, ReferenceDefinition } from '../../../model/definition.js'
import { tagsOf } from '../../tags.js'

/** The field numbers and indexes that lead to a descriptor, and the names around it. */
interface Place {
  path: number[]
  owners: string[]
}

// Field numbers in descriptor.proto, by which source locations are keyed.
const NAME = 1
const FILE = { package: 2, message: 4, enum: 5, service: 6, extension: 7 }
const MESSAGE = { field: 2, message: 3, enum: 4, extension: 6, oneof: 8 }
const ENUM_VALUE = 2
const RPC = 2
const TYPE_GROUP = 10

/** What the source spells out. protoc's own additions are dropped: map entries, the oneofs of `optional`, a group's field. */
export function definitionsOf(file: FileDescriptorProto): ReferenceDefinition[] {
  const spans = new Map(file.sourceCodeInfo?.location.map(({ path, span }) => [path.join(), linesOf(span)]))
  const found: ReferenceDefinition[] = []

  function add(kind: string, name: string, { path, owners }: Place, traits = {}): Place {
    const [start, endLine] = spans.get(path.join()) ?? []
    const [line] = spans.get([...path, NAME].join()) ?? []
    found.push({
      name,
      kind,
      owner: owners.join('.') || undefined,
      line,
      ...(start && line && start < line && { headerLine: start }),
      endLine,
      tags: tagsOf(traits),
    })
    return { path, owners: [...owners, name] }
  }

  function addEnum({ name, value }: EnumDescriptorProto, place: Place) {
    each(value, add('enum', name, place), ENUM_VALUE, (item, at) => add('enum-value', item.name, at))
  }

  function addField(field: FieldDescriptorProto, place: Place) {
    if (field.type !== TYPE_GROUP) add(field.extendee ? 'extension' : 'field', field.name, place)
  }

  function addMessage(message: DescriptorProto, place: Place) {
    if (message.options?.mapEntry) return
    const inside = add('message', message.name, place)
    const synthetic = new Set(
      message.field.filter((field) => field.proto3Optional).map((field) => message.oneofDecl[field.oneofIndex]),
    )
    each(message.field, inside, MESSAGE.field, addField)
    each(message.extension, inside, MESSAGE.extension, addField)
    each(message.oneofDecl, inside, MESSAGE.oneof, (oneof, at) => synthetic.has(oneof) || add('oneof', oneof.name, at))
    each(message.enumType, inside, MESSAGE.enum, addEnum)
    each(message.nestedType, inside, MESSAGE.message, addMessage)
  }

  const top: Place = { path: [], owners: [] }
  const [line, endLine] = spans.get(String(FILE.package)) ?? []
  if (file.package) found.push({ name: file.package, kind: 'package', line, endLine })
  each(file.messageType, top, FILE.message, addMessage)
  each(file.enumType, top, FILE.enum, addEnum)
  each(file.extension, top, FILE.extension, addField)
  each(file.service, top, FILE.service, (service, place) =>
    each(service.method, add('service', service.name, place), RPC, (rpc, at) =>
      add('rpc', rpc.name, at, {
        streaming: rpc.clientStreaming || rpc.serverStreaming,
        'type from another package': [rpc.inputType, rpc.outputType].some(
          (type) => file.package && !type.startsWith(`.${file.package}.`),
        ),
      }),
    ),
  )
  return found
}

// A span is a line and a column for its start, then for its end. It leaves out the last line if that is the first.
function linesOf(span: number[]): LineRange {
  const [first = 0] = span
  const last = span.length === 4 ? (span[2] ?? first) : first
  return [first + 1, last + 1]
}

function each<Item>(items: Item[], { path, owners }: Place, field: number, visit: (item: Item, place: Place) => unknown): void {
  for (const [index, item] of items.entries()) visit(item, { path: [...path, field, index], owners })
}
