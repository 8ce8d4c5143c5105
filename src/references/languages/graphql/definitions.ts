import type * as GraphQL from 'graphql'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

type Node =
  GraphQL.DefinitionNode | GraphQL.FieldDefinitionNode | GraphQL.InputValueDefinitionNode | GraphQL.EnumValueDefinitionNode

const KINDS: Record<string, string> = {
  ObjectTypeDefinition: 'type',
  InterfaceTypeDefinition: 'interface',
  InputObjectTypeDefinition: 'input',
  EnumTypeDefinition: 'enum',
  UnionTypeDefinition: 'union',
  ScalarTypeDefinition: 'scalar',
  DirectiveDefinition: 'directive',
  FieldDefinition: 'field',
  InputValueDefinition: 'field',
  EnumValueDefinition: 'enum-value',
  OperationDefinition: 'operation',
  FragmentDefinition: 'fragment',
}

export function graphqlParser({ parse, Lexer, Source, GraphQLError }: typeof GraphQL): InProcess['parse'] {
  return ({ source }) => {
    try {
      // The grammar wants one definition at least, but a file of comments is not a broken one.
      if (new Lexer(new Source(source)).advance().kind === '<EOF>') return []
      return parse(source).definitions.flatMap((node) => definitionsOf(node))
    } catch (error) {
      if (!(error instanceof GraphQLError)) throw error
      return { error: `line ${error.locations?.[0]?.line}: ${error.message}` }
    }
  }
}

function definitionsOf(node: Node, owner?: string): ReferenceDefinition[] {
  const kind = node.kind.endsWith('Extension') ? 'extension' : KINDS[node.kind]
  if (!kind || !('name' in node) || !node.name) return []
  const name = node.name.value
  const tags = tagsOf({
    ...('operation' in node && { [node.operation]: true }),
    implements: 'interfaces' in node && node.interfaces?.length,
    arguments: 'arguments' in node && node.arguments?.length,
    directives: 'directives' in node && node.directives?.length,
  })
  const line = node.name.loc?.startToken.line ?? 1
  // A description is part of the node.
  const start = node.loc?.startToken.line ?? line
  const members: readonly Node[] = ('fields' in node ? node.fields : 'values' in node ? node.values : undefined) ?? []
  return [
    { name, kind, owner, line, ...(start < line && { headerLine: start }), endLine: node.loc?.endToken.line, tags },
    ...members.flatMap((member) => definitionsOf(member, name)),
  ]
}
