import type { RunContext } from '../../../system/context.js'
import type { Parser } from '../../contract.js'
import { buildProgram, findSwift } from './toolchain.js'

export async function loadSwift(named: string, context: RunContext): Promise<Parser> {
  const toolchain = await findSwift(named, context)
  const command = await buildProgram(toolchain, ['swift/dump.swift'], context)
  return {
    name: 'swift-syntax',
    version: toolchain.version,
    tier: 'own',
    cacheKey: toolchain.compilerVersion,
    batch: { command, args: [] },
  }
}
