import type { Project } from '../ecosystem.js'

const locked = (name: string, version: string) => `[[package]]
name = "${name}"
version = "${version}"
source = "registry+https://github.com/rust-lang/crates.io-index"
`

export const cargo: Project = {
  files: {
    'Cargo.toml': `[package]
name = "sample-cargo"
version = "1.0.0"
edition = "2021"

[dependencies]
anyhow = "=1.0.75"
once_cell = { version = "1.17", default-features = false }
flags = { package = "bitflags", version = "2" }
wasi = "0.11"
# regex = "1.10"

[dependencies.itoa]
version = "1.0.9"

[target.'cfg(unix)'.dependencies]
libc = "0.2"

[dev-dependencies]
fastrand = "2"
`,
    'Cargo.lock': `version = 3

${locked('anyhow', '1.0.75')}
${locked('bitflags', '2.4.1')}
${locked('fastrand', '2.0.1')}
${locked('itoa', '1.0.10')}
${locked('libc', '0.2.151')}
${locked('once_cell', '1.19.0')}
[[package]]
name = "sample-cargo"
version = "1.0.0"
dependencies = [
 "anyhow",
 "bitflags",
 "fastrand",
 "itoa",
 "libc",
 "once_cell",
 "wasi",
]

${locked('wasi', '0.11.0+wasi-snapshot-preview1')}`,
    'src/lib.rs': '\n',
  },
  required: [
    { name: 'anyhow', version: '1.0.75' },
    { name: 'once_cell', version: '1.19.0', trap: 'locked range' },
    { name: 'bitflags', version: '2.4.1', trap: 'alias' },
    { name: 'wasi', version: '0.11.0+wasi-snapshot-preview1', versionAliases: ['0.11.0'], trap: 'build metadata' },
    { name: 'itoa', version: '1.0.10', trap: 'table of its own' },
    { name: 'libc', version: '0.2.151', trap: 'one platform only' },
  ],
  optional: [{ name: 'fastrand', version: '2.0.1' }],
  neutral: ['sample-cargo'],
}
