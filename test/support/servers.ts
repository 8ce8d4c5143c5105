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

/** With no downloads, and without the standard library's source, which takes seconds to read. */
export const RUST_ENV = { CARGO_NET_OFFLINE: 'true', RUST_SRC_PATH: '' }

/** How to start each real server. */
export const SERVERS = {
  gopls: () => ({ command: 'gopls' }),
  'rust-analyzer': () => ({ command: 'rust-analyzer', env: RUST_ENV }),
  clangd: () => ({ command: 'clangd-19', args: ['--background-index=false'] }),
  jdtls: () => ({
    command: 'jdtls',
    // With an empty hosts file, Java can look up no host.
    args: [`--jvm-arg=-Djdk.net.hosts.file=${join(folderWith({ hosts: '' }), 'hosts')}`, '--jvm-arg=-XX:TieredStopAtLevel=1'],
    env: process.env.JDTLS_JAVA_HOME ? { JAVA_HOME: process.env.JDTLS_JAVA_HOME } : {},
  }),
  pyright: () => ({ command: 'pyright-langserver', args: ['--stdio'] }),
  'typescript-language-server': () => ({ command: 'typescript-language-server', args: ['--stdio'] }),
}
