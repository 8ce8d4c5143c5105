import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe } from 'vitest'
import { manifests, perRepo, supplyChain } from 'vitest-recall'

interface VibgrateScan {
  projects: { dependencies: { package: string; currentSpec: string; resolvedVersion: string | null }[] }[]
}

const syft = (format: string) =>
  perRepo(async ({ exec }) => {
    const env = { SYFT_CHECK_FOR_APP_UPDATE: 'false', SYFT_GOLANG_USE_PACKAGES_LIB: 'false' }
    return { sbom: (await exec('syft', ['scan', 'dir:.', '--quiet', '--output', format], { env })).stdout }
  })

const vibgrate = (format: string) =>
  perRepo(async ({ root, exec }) => {
    const options = { env: { DO_NOT_TRACK: '1' } }
    const read = (name: string) => readFileSync(join(root, name), 'utf8')
    const offline = ['--offline', '--no-graph', '--no-local-artifacts', '--quiet']
    await exec('vg', ['scan', '.', ...offline, '--format', 'json', '--out', 'scan.json'], options)
    await exec('vg', ['sbom', 'export', '--in', 'scan.json', '--format', format, '--out', 'sbom.json'], options)
    const { projects }: VibgrateScan = JSON.parse(read('scan.json'))
    const dependencies = projects
      .flatMap((project) => project.dependencies)
      .map((row) => ({ name: row.package, version: row.resolvedVersion ?? row.currentSpec }))
    return { dependencies, sbom: read('sbom.json') }
  })

describe(
  'scanners',
  supplyChain({
    profiles: ['full'],
    corpus: manifests(),
    populations: {
      'syft-cyclonedx': syft('cyclonedx-json'),
      'syft-spdx': syft('spdx-json'),
      'vibgrate-cyclonedx': vibgrate('cyclonedx'),
      'vibgrate-spdx': vibgrate('spdx'),
    },
  }),
)
