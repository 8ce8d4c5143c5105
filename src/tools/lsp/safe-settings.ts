import type { LoadedSource } from '../../corpus/load.js'
import type { ServerOptions } from './options.js'
import { type Family, familiesOf } from './restricted-copy.js'

type Settings = Pick<ServerOptions, 'env' | 'initializationOptions' | 'settings'>

const RUST_ANALYZER = { checkOnSave: false, cargo: { buildScripts: { enable: false } }, procMacro: { enable: false } }

const OFF = { enabled: false }
const JDTLS = { java: { autobuild: OFF, import: { gradle: OFF, maven: OFF } } }

/**
 * What keeps the servers that we know from building and downloading. They go by language and not by command, which may be
 * a wrapper. Other servers pass over what they do not know.
 */
const SAFE: Partial<Record<Family, Settings>> = {
  go: { env: { GOPROXY: 'off', GOTOOLCHAIN: 'local' } },
  java: { initializationOptions: { settings: JDTLS }, settings: JDTLS },
  javascript: { initializationOptions: { disableAutomaticTypingAcquisition: true } },
  rust: {
    env: { CARGO_NET_OFFLINE: 'true' },
    initializationOptions: RUST_ANALYZER,
    settings: { 'rust-analyzer': RUST_ANALYZER },
  },
}

/** A server's options, with safe values wherever the user gave none. */
export function withSafeSettings(options: ServerOptions, source: Pick<LoadedSource, 'files'>): ServerOptions {
  if (options.trustCorpus) return options
  const merged = familiesOf(source).reduce((all, family) => withDefaults(all, SAFE[family]) as ServerOptions, options)
  // `settings` replace what a server was given at its start, so they must be as safe. Without any, nothing is replaced.
  return { ...merged, settings: options.settings && merged.settings }
}

function withDefaults(given: unknown, defaults: unknown): unknown {
  if (!isRecord(given) || !isRecord(defaults)) return given ?? defaults
  return {
    ...given,
    ...Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, withDefaults(given[key], value)])),
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
