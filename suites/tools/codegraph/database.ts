import type { Repo } from 'vitest-recall'

const quiet = { DO_NOT_TRACK: '1', CODEGRAPH_TELEMETRY: '0', CODEGRAPH_NO_UPDATE_CHECK: '1' }
export const env = { ...quiet, CODEGRAPH_NO_DAEMON: '1', CODEGRAPH_NO_DOWNLOAD: '1' }

/** Has @colbymchenry/codegraph index the source, and returns a way to ask its database. */
export async function indexWithCodegraph({ exec }: Repo) {
  await exec('codegraph', ['init', '.'], { env })
  return async <Row>(sql: string): Promise<Row[]> => {
    const { stdout } = await exec('sqlite3', ['-json', '.codegraph/codegraph.db', sql])
    return JSON.parse(stdout || '[]')
  }
}
