import type { CreateStmt, Node, RangeVar } from 'libpg-query'
import { tagsOf } from '../../tags.js'

/** What a statement creates. The name is PostgreSQL's: lower-cased unless quoted, and cut to 63 bytes. */
export interface Created {
  kind: string
  name: string
  owner?: string | undefined
  /** Where its qualified name starts, for the nodes that say so. */
  location?: number | undefined
  tags: string[]
}

export function createdBy(node: Node): Created[] {
  if ('CreateStmt' in node) return table(node.CreateStmt, { partition: node.CreateStmt.partbound })
  if ('CreateForeignTableStmt' in node) return table(node.CreateForeignTableStmt.base ?? {}, { foreign: true })
  if ('CreateTableAsStmt' in node) {
    const { objtype, into } = node.CreateTableAsStmt
    const materialized = objtype === 'OBJECT_MATVIEW'
    return relation(materialized ? 'view' : 'table', into?.rel, { materialized, 'from a query': !materialized })
  }
  if ('SelectStmt' in node) return relation('table', node.SelectStmt.intoClause?.rel, { 'select into': true })
  if ('ViewStmt' in node) return relation('view', node.ViewStmt.view)
  if ('CreateSeqStmt' in node) return relation('sequence', node.CreateSeqStmt.sequence)
  if ('CompositeTypeStmt' in node) return relation('type', node.CompositeTypeStmt.typevar)
  if ('CreateEnumStmt' in node) return qualified('type', node.CreateEnumStmt.typeName)
  if ('CreateRangeStmt' in node) return qualified('type', node.CreateRangeStmt.typeName)
  if ('CreateDomainStmt' in node) return qualified('type', node.CreateDomainStmt.domainname, { domain: true })
  if ('CreateFunctionStmt' in node) {
    const { is_procedure, funcname } = node.CreateFunctionStmt
    return qualified(is_procedure ? 'procedure' : 'function', funcname)
  }
  if ('DefineStmt' in node) {
    const { kind, defnames } = node.DefineStmt
    if (kind === 'OBJECT_AGGREGATE') return qualified('function', defnames, { aggregate: true })
    return kind === 'OBJECT_TYPE' ? qualified('type', defnames) : []
  }
  if ('IndexStmt' in node) return named('index', node.IndexStmt.idxname)
  if ('CreateTrigStmt' in node) return named('trigger', node.CreateTrigStmt.trigname)
  if ('CreateEventTrigStmt' in node) return named('trigger', node.CreateEventTrigStmt.trigname, { event: true })
  if ('CreateSchemaStmt' in node) {
    const { schemaname, authrole, schemaElts = [] } = node.CreateSchemaStmt
    return [...named('schema', schemaname ?? authrole?.rolename), ...schemaElts.flatMap(createdBy)]
  }
  if ('AlterTableStmt' in node) {
    const { cmds = [], relation } = node.AlterTableStmt
    const added = cmds.flatMap(
      (each) => ('AlterTableCmd' in each && each.AlterTableCmd.subtype === 'AT_AddColumn' && each.AlterTableCmd.def) || [],
    )
    return columns(added, relation, { added: true })
  }
  return []
}

function table({ relation: name, tableElts = [] }: CreateStmt, traits: object): Created[] {
  return [...relation('table', name, traits), ...columns(tableElts, name)]
}

// A column with no type only sets options on one that is inherited.
function columns(elements: Node[], owner: RangeVar | undefined, traits = {}): Created[] {
  return elements.flatMap((element) => {
    if (!('ColumnDef' in element) || !element.ColumnDef.typeName) return []
    return named('column', element.ColumnDef.colname, traits, { owner: owner?.relname, location: element.ColumnDef.location })
  })
}

function relation(kind: string, { relname, schemaname, relpersistence, location }: RangeVar = {}, traits = {}): Created[] {
  const storage = { temporary: relpersistence === 't', unlogged: relpersistence === 'u' }
  return named(kind, relname, { ...traits, ...storage }, { owner: schemaname, location })
}

function qualified(kind: string, nodes: Node[] = [], traits = {}): Created[] {
  const parts = nodes.map((part) => ('String' in part ? part.String.sval : undefined))
  return named(kind, parts.at(-1), traits, { owner: parts.at(-2) })
}

function named(kind: string, name: string | undefined, traits = {}, place: Pick<Created, 'owner' | 'location'> = {}): Created[] {
  return name ? [{ kind, name, ...place, tags: tagsOf(traits) }] : []
}
