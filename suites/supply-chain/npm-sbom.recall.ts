import { describe } from 'vitest'
import { manifests, perRepo, supplyChain } from 'vitest-recall'

const npmSbom = (format: string) =>
  perRepo(async ({ exec }) => {
    const args = ['sbom', '--offline', '--no-update-notifier', '--package-lock-only', '--sbom-format', format]
    return { sbom: (await exec('npm', args, { cwd: 'npm' })).stdout }
  })

describe(
  'npm-sbom',
  supplyChain({
    corpus: manifests({ ecosystems: ['npm'] }),
    populations: { cyclonedx: npmSbom('cyclonedx'), spdx: npmSbom('spdx') },
  }),
)
