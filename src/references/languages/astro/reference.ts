import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { componentReference } from '../component/framework.js'

/** Astro's own compiler, with TypeScript for the frontmatter and the scripts. */
export function astro(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.astro'] } = referenceOptions(options, 'astro')
  // No `comment`: a component's first line is the fence of its frontmatter.
  return componentReference({
    language: 'astro',
    files,
    kinds: ['prop', 'slot'],
    name: 'astro',
    package: '@astrojs/compiler-rs',
    range: '^0.2.3',
    // Deep nesting overflows the native parser's stack, which ends the process.
    helper: 'astro/helper.js',
  })
}
