import { factoryName } from '../../references/catalog.js'
import type { Detected } from './detect.js'

export const PLUGIN_IMPORT = "import { recall } from 'vitest-recall/plugin'"

export const CONFIG = `import { defineConfig } from 'vitest/config'
${PLUGIN_IMPORT}

export default defineConfig({ plugins: [recall()] })
`

/** A suite with a stand-in extractor, so that it prints a table before the user has wired up their own. */
export function suiteText({ reference, folder, exclude }: Detected): string {
  const { language, kinds, members } = reference
  const factory = factoryName(language)
  const options = exclude.length > 0 ? `, { name: 'project', exclude: [${exclude.map(quote).join(', ')}] }` : ''
  const [source, corpus] =
    folder === undefined
      ? ['generated', `generated({ languages: [${quote(language)}], tier: 'small' })`]
      : ['dir', `dir(${quote(folder)}${options})`]
  const plain = ['function', ...members, ...kinds].find((kind) => kinds.includes(kind)) ?? ''
  const member = members.includes('method') ? 'method' : plain
  const kind = member === plain ? quote(plain) : `indent ? ${quote(member)} : ${quote(plain)}`
  return `import { describe } from 'vitest'
import { ${[source, 'extraction', 'perFile'].sort().join(', ')} } from 'vitest-recall'
import { ${factory} } from 'vitest-recall/references'

describe(${quote(language)}, extraction({
  reference: ${factory}(),
  // Floors hold for one exact corpus, so use code that stays as it is:
  // a folder of samples, npm('name@1.2.3') or git(url, { commit }).
  corpus: ${corpus},
  // Remove this once your tool gives each member its \`owner\`.
  rules: { match: 'name' },
  populations: {
    // A stand-in. Call your own tool here, and return [{ name, kind, owner?, line? }].
    // The kinds are: ${kinds.join(', ')}.
    extractor: perFile(({ source }) =>
      [...source.matchAll(/^([ \\t]*)(?:\\w+ )*?(?:def|fn|fun|func|function) (\\w+)/gm)].map(([, ${member === plain ? '' : 'indent'}, name = '']) => ({
        name,
        kind: ${kind},
      })),
    ),
  },
}))
`
}

export function workflowText(usesPnpm: boolean): string {
  const [setup, install, exec] = usesPnpm
    ? ['      - run: corepack enable\n', 'pnpm install --frozen-lockfile', 'pnpm exec']
    : ['', 'npm ci', 'npx']
  const expression = (text: string) => `$\{{ ${text} }}`
  return `name: Recall

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  recall:
    runs-on: ubuntu-latest
    env:
      RECALL_REQUIRE_REFERENCE: '1'
      RECALL_CACHE_DIR: .recall-cache
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
${setup}      - run: ${install}
      # Install here the toolchains that \`vitest-recall doctor\` names, in the versions that the floors cover.
      - uses: actions/cache@v4
        with:
          path: ${expression('env.RECALL_CACHE_DIR')}
          key: recall-${expression("hashFiles('floors/*.json')")}
          restore-keys: recall-
      - run: ${exec} vitest-recall run
      - if: ${expression("!cancelled() && github.event_name == 'pull_request'")}
        run: ${exec} vitest-recall check --base "$BASE"
        env:
          BASE: ${expression('github.event.pull_request.base.sha')}
`
}

function quote(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`
}
