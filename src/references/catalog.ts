import { existsSync, readdirSync } from 'node:fs'
import { packageFile } from '../system/paths.js'
import type { Reference } from './contract.js'

/** A language is a folder here that has a `reference` module. */
export function languageIds(): string[] {
  return readdirSync(packageFile('dist/references'))
    .filter((name) => existsSync(packageFile(`dist/references/${name}/reference.js`)))
    .sort()
}

export function factoryName(language: string): string {
  return language.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase())
}

/** A language's reference with its default options. */
export async function defaultReference(language: string): Promise<Reference> {
  const module = (await import(/* @vite-ignore */ `./${language}/reference.js`)) as Record<string, () => Reference>
  const factory = module[factoryName(language)]
  if (!factory) throw new Error(`references/${language}/reference.js does not export ${factoryName(language)}`)
  return factory()
}
