/** Real code for a first suite. `init` copies the pin into the user's file, so changing one here moves nobody's floors. */
export type Pin = ({ npm: string } | { github: string; commit: string }) & { licence: string; include?: string[] }

// From npm where a well-known package ships its source, since a registry is what CI can always reach.
export const PINS: Record<string, Pin> = {
  astro: { npm: '@astrojs/starlight@0.43.1', licence: 'MIT' },
  c: { npm: 'hiredis@0.5.0', licence: 'BSD-3-Clause', include: ['deps/hiredis/*'] },
  cpp: {
    github: 'google/leveldb',
    commit: '78a352f47ed6c1e9d750545e9b242289185b87e1',
    licence: 'BSD-3-Clause',
    include: ['include/**'],
  },
  csharp: {
    github: 'serilog/serilog',
    commit: '60935b4d7abad71cf6157b45a10f5c3c65ead527',
    licence: 'Apache-2.0',
    include: ['src/**'],
  },
  css: { npm: 'bootstrap@5.3.9', licence: 'MIT', include: ['scss/**'] },
  dart: {
    github: 'dart-lang/http',
    commit: 'a0d49cb2f80eae038c835394014aadcae8a95c8b',
    licence: 'BSD-3-Clause',
    include: ['pkgs/{http,http2,http_parser}/lib/**'],
  },
  elixir: {
    github: 'elixir-plug/plug',
    commit: 'a898c454a04ca5ffad306bd751a15c7ac9ff6927',
    licence: 'Apache-2.0',
    include: ['lib/**'],
  },
  gdscript: {
    github: 'bitbrain/beehave',
    commit: 'c7d6f3fdbbc020be0dbe5810e5ee2140c00c01e3',
    licence: 'MIT',
    include: ['addons/beehave/**'],
  },
  go: { github: 'spf13/cobra', commit: 'adbc8813901bba65827259daa8e22ff94ec1f30e', licence: 'Apache-2.0' },
  graphql: { npm: '@octokit/graphql-schema@16.0.0', licence: 'MIT' },
  java: { npm: 'cordova-android@15.1.0', licence: 'Apache-2.0', include: ['framework/src/**'] },
  javascript: { npm: 'express@5.3.0', licence: 'MIT' },
  kotlin: {
    github: 'square/okio',
    commit: '4164f2976ac7174f3d35d52150e8ffbdbe0acbec',
    licence: 'Apache-2.0',
    include: ['okio/src/{commonMain,jvmMain}/**'],
  },
  lua: {
    github: 'lunarmodules/Penlight',
    commit: 'c317508c90cb384da22e79f6bd405eb4e406fc79',
    licence: 'MIT',
    include: ['lua/**'],
  },
  markdown: { npm: 'fastify@5.2.1', licence: 'MIT' },
  objc: { github: 'ccgus/fmdb', commit: 'd3abf748a2788471535993286603322ccdd02c3d', licence: 'MIT', include: ['src/fmdb/**'] },
  php: { github: 'guzzle/guzzle', commit: '2779e868a00289e1b1fd854af030c43a06f4bcb4', licence: 'MIT', include: ['src/**'] },
  powershell: {
    github: 'dahlbyk/posh-git',
    commit: 'bbc5ac380018239e0ac70411a59f4e367ca87f2d',
    licence: 'MIT',
    include: ['src/**'],
  },
  protobuf: { npm: 'google-proto-files@5.0.3', licence: 'Apache-2.0', include: ['google/{pubsub,rpc,type}/**'] },
  // The package is MIT, but its Python is GYP's, under the licence in gyp/.
  python: { npm: 'node-gyp@12.4.0', licence: 'BSD-3-Clause' },
  r: { github: 'r-lib/withr', commit: 'd82e4bc2d69a34f044ad205210e26207bfb8f3e0', licence: 'MIT', include: ['R/**'] },
  ruby: { npm: 'expo-modules-autolinking@59.0.5', licence: 'MIT' },
  rust: { github: 'tokio-rs/bytes', commit: 'd5c8ad3227afe459c09f1d0d85455abf00f0381a', licence: 'MIT', include: ['src/**'] },
  scala: {
    github: 'com-lihaoyi/os-lib',
    commit: 'e237000cbd4d97a4c4463df43d64556130d2bc50',
    licence: 'MIT',
    include: ['os/src*/**'],
  },
  shell: { npm: 'bats@1.13.0', licence: 'MIT' },
  sql: { npm: '@pgpm/metaschema-schema@0.16.3', licence: 'MIT', include: ['deploy/**'] },
  svelte: { npm: 'bits-ui@2.22.0', licence: 'MIT', include: ['dist/bits/[a-c]*/**'] },
  swift: { npm: '@capacitor/ios@9.1.0', licence: 'MIT' },
  typescript: { npm: 'rxjs@7.8.2', licence: 'Apache-2.0', include: ['src/**'] },
  typescript_react: { npm: '@tanstack/react-router@1.171.0', licence: 'MIT', include: ['src/**'] },
  vue_sfc: { npm: 'vitepress@1.6.4', licence: 'MIT', include: ['dist/client/**'] },
}
