import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../src/system/process/run.js'
import { orSkip, projectRoot } from './support/context.js'

const pages = ['README.md', ...readdirSync(join(projectRoot, 'docs'), { recursive: true }).map((name) => `docs/${name}`)]

const workflows = pages
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(join(projectRoot, page), 'utf8').matchAll(/^```ya?ml\n(.*?)^```/gms)]
      .map(([, text], index) => ({ name: `${page}, YAML block ${index + 1}`, text }))
      .filter(({ text }) => /^jobs:/m.test(text)),
  )

// Without the linters that it would find on some machines only.
const actionlint = (input) => run('actionlint', ['-no-color', '-shellcheck=', '-pyflakes=', '-'], { input, reject: false })

test.for(workflows)('actionlint accepts $name', async ({ text }, { skip }) => {
  expect(await orSkip(skip, actionlint(text))).toMatchObject({ stdout: '', exitCode: 0 })
})

test('the release workflow is among them, and actionlint rejects a broken one', async ({ skip }) => {
  const ours = workflows.filter(({ name }) => name.startsWith('docs/release.md'))
  expect(ours).toHaveLength(1)
  const { stdout } = await orSkip(skip, actionlint(ours[0].text.replace('needs: compare', 'needs: nothing')))
  expect(stdout).toContain('needs job "nothing" which does not exist')
})
