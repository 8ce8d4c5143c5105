import { RecallError } from '../../model/errors.js'
import { recordCommand } from '../../system/packages/workspace.js'

export function refuseConflict(text: string, file: string): void {
  const marker = /^(<{7}|={7}|>{7}|\|{7})( .*)?$/m.exec(text)
  if (!marker) return
  const line = text.slice(0, marker.index).split('\n').length
  throw new RecallError(
    `${file}:${line}: a merge left conflict markers here. Keep the stricter side, then run \`${recordCommand()}\`.`,
  )
}

export function refuseNewerFormat(found: unknown, known: number, file: string): void {
  if (typeof found !== 'number' || !(found > known)) return
  throw new RecallError(
    `${file} has format ${found}, which is newer than this vitest-recall reads (${known}). Upgrade vitest-recall.`,
  )
}
