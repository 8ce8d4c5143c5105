import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Ships the licence of every package that has code in the bundle.
 * @returns {import('rolldown').Plugin}
 */
export function licences() {
  return {
    name: 'licences',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
      const folders = modules.flatMap((id) => /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0] ?? [])
      const sections = [...new Set([...new Set(folders)].map(section))].sort()
      const source = `# Bundled packages\n\nThe code in this folder includes these packages.\n\n${sections.join('\n')}`
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.md', source })
    },
  }
}

/** @param {string} folder */
function section(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each))
  if (!file) throw new Error(`${name} has no licence file to ship. Make it external, and a dependency.`)
  return `## ${name} ${version} (${license})\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`
}
