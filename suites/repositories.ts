import { git } from 'vitest-recall'

// One well-known repository for each language, on which real tools are measured.

export const express = git('https://github.com/expressjs/express', {
  commit: 'a3714473feb3d2908add734d340e7755fd85e0a3',
  include: ['lib/**', 'index.js'],
})

export const zustand = git('https://github.com/pmndrs/zustand', {
  commit: 'f094eebe9bd3b4b0d77b997f69ab1d273f69a877',
  include: 'src/**',
})

export const reactHotToast = git('https://github.com/timolins/react-hot-toast', {
  commit: 'f339d7105c90e64bc80ee836b987f2efe235035c',
  include: ['src/**', 'site/**'],
})

export const gson = git('https://github.com/google/gson', {
  commit: '9835b6f90192f79cdf5300c528fc6212455fb6c1',
  include: 'gson/src/main/**',
})

export const cobra = git('https://github.com/spf13/cobra', { commit: 'adbc8813901bba65827259daa8e22ff94ec1f30e' })

export const bytes = git('https://github.com/tokio-rs/bytes', {
  commit: 'd5c8ad3227afe459c09f1d0d85455abf00f0381a',
  include: 'src/**',
})

const HIREDIS = { url: 'https://github.com/redis/hiredis', commit: '29ea2791c102fdffff350f1ea6e04d1f71903d0d' }

export const hiredis = git(HIREDIS.url, { commit: HIREDIS.commit })

/** Without the files that need an event library's headers. */
export const hiredisCore = git(HIREDIS.url, { commit: HIREDIS.commit, exclude: '{adapters,examples}/**' })

const LEVELDB = { url: 'https://github.com/google/leveldb', commit: '78a352f47ed6c1e9d750545e9b242289185b87e1' }

// All of it would give four tools a ledger of over 3,000 lines.
export const leveldbTables = git(LEVELDB.url, { commit: LEVELDB.commit, include: '{include,table}/**', exclude: '**/*_test.cc' })

/** Without the files that need GoogleTest's headers. */
export const leveldbCore = git(LEVELDB.url, {
  commit: LEVELDB.commit,
  exclude: ['benchmarks/**', '**/*_test.cc', '**/testutil.*'],
})

export const serilog = git('https://github.com/serilog/serilog', {
  commit: '60935b4d7abad71cf6157b45a10f5c3c65ead527',
  include: 'src/**',
})

export const okio = git('https://github.com/square/okio', {
  commit: '4164f2976ac7174f3d35d52150e8ffbdbe0acbec',
  include: 'okio/src/{commonMain,jvmMain}/**',
})

export const guzzle = git('https://github.com/guzzle/guzzle', {
  commit: '2779e868a00289e1b1fd854af030c43a06f4bcb4',
  include: 'src/**',
})

export const rack = git('https://github.com/rack/rack', { commit: '8bf4eb078498edc9105fb04add80d89c5340e60b', include: 'lib/**' })

export const requests = git('https://github.com/psf/requests', {
  commit: '1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e',
  include: 'src/**',
})

export const osLib = git('https://github.com/com-lihaoyi/os-lib', {
  commit: 'e237000cbd4d97a4c4463df43d64556130d2bc50',
  include: ['os/src*/**', 'os/watch/src/**'],
})

export const dartHttp = git('https://github.com/dart-lang/http', {
  commit: 'a0d49cb2f80eae038c835394014aadcae8a95c8b',
  include: 'pkgs/{http,http2,http_parser}/lib/**',
})

export const plug = git('https://github.com/elixir-plug/plug', {
  commit: 'a898c454a04ca5ffad306bd751a15c7ac9ff6927',
  include: 'lib/**',
})

export const penlight = git('https://github.com/lunarmodules/Penlight', {
  commit: 'c317508c90cb384da22e79f6bd405eb4e406fc79',
  include: 'lua/**',
})

export const nvm = git('https://github.com/nvm-sh/nvm', { commit: 'b17550a0b9ab691439815dfccc8b73e3a59fa103' })

export const vueElementAdmin = git('https://github.com/PanJiaChen/vue-element-admin', {
  commit: '6858a9ad67483025f6a9432a926beb9327037be3',
  include: 'src/**',
})

export const alamofire = git('https://github.com/Alamofire/Alamofire', {
  commit: '7595cbcf59809f9977c5f6378500de2ad73b7ddb',
  include: 'Source/**',
})
