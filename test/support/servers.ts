import { join } from 'node:path'
import { dir } from '../../src/corpus/dir.js'
import { probe } from '../../src/references/toolchain.js'
import { folderWith, projectRoot, testContext } from './context.js'

/** A small project of fixtures/adapters/servers. */
export const smallProject = (language) => dir(join(projectRoot, 'fixtures/adapters/servers', language))

/** Unmeasured without rust-analyzer. rustup has a program of that name even then, which only fails. */
export function findRustAnalyzer() {
  const install = 'rustup component add rust-analyzer'
  return probe({ commands: ['rust-analyzer'], args: ['--version'], version: /^rust-analyzer (\S+)/, install }, testContext())
}

/** The options of each real server, with downloads and builds turned off. */
export const SERVERS = {
  gopls: () => ({ command: 'gopls', env: { GOPROXY: 'off', GOTOOLCHAIN: 'local' } }),
  'rust-analyzer': () => ({
    command: 'rust-analyzer',
    env: { CARGO_NET_OFFLINE: 'true' },
    initializationOptions: { checkOnSave: false, cargo: { buildScripts: { enable: false } }, procMacro: { enable: false } },
  }),
  clangd: () => ({ command: 'clangd-19', args: ['--background-index=false'] }),
  jdtls: () => ({
    command: 'jdtls',
    // With an empty hosts file, Java can look up no host.
    args: [`--jvm-arg=-Djdk.net.hosts.file=${join(folderWith({ hosts: '' }), 'hosts')}`, '--jvm-arg=-XX:TieredStopAtLevel=1'],
    env: process.env.JDTLS_JAVA_HOME ? { JAVA_HOME: process.env.JDTLS_JAVA_HOME } : {},
  }),
  pyright: () => ({ command: 'pyright-langserver', args: ['--stdio'] }),
}
