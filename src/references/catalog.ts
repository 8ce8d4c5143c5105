import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { packageFile } from '../system/paths.js'
import type { Reference } from './contract.js'

interface Index {
  version: string
  languages: string[]
}

let index: Index | undefined

// The build writes it.
function readIndex(): Index {
  index ??= JSON.parse(readFileSync(packageFile('dist/references/index.json'), 'utf8')) as Index
  return index
}

/** A language is a folder here that has a `reference` module. */
export function languageIds(): string[] {
  return readIndex().languages
}

/** Adapters share code, so a change to any of them retires every cached result. */
export function adaptersVersion(): string {
  return readIndex().version
}

export function factoryName(language: string): string {
  return language.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase())
}

/** A language's reference with its default options. */
export async function defaultReference(language: string): Promise<Reference> {
  const entry = pathToFileURL(packageFile('dist/references.js')).href
  const factories = (await import(/* @vite-ignore */ entry)) as Record<string, () => Reference>
  const factory = factories[factoryName(language)]
  if (!factory) throw new Error(`vitest-recall/references does not export ${factoryName(language)}`)
  return factory()
}
