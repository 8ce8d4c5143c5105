import type { Project } from '../ecosystem.js'

const locked = (name: string, version: string, dependency = '"direct main"') => `  ${name}:
    dependency: ${dependency}
    description:
      name: ${name}
      url: "https://pub.dev"
    source: hosted
    version: "${version}"`

export const pub: Project = {
  files: {
    'pubspec.yaml': `name: sample_pub
version: 1.0.0

environment:
  sdk: ">=3.0.0 <4.0.0"

dependencies:
  args: 2.4.2
  collection: ^1.17.0
  equatable: ">=2.0.0 <3.0.0"
  characters: any
  sqflite_common:
    version: 2.5.0+2
  # dio: ^5.4.0

dev_dependencies:
  lints: ^3.0.0
`,
    'pubspec.lock': `packages:
${locked('args', '2.4.2')}
${locked('characters', '1.3.0')}
${locked('collection', '1.18.0')}
${locked('equatable', '2.0.5')}
${locked('lints', '3.0.0', '"direct dev"')}
${locked('meta', '1.11.0', 'transitive')}
${locked('sqflite_common', '2.5.0+2')}
sdks:
  dart: ">=3.0.0 <4.0.0"
`,
  },
  required: [
    { name: 'args', version: '2.4.2' },
    { name: 'collection', version: '1.18.0', trap: 'locked range' },
    { name: 'equatable', version: '2.0.5', trap: 'locked range' },
    { name: 'characters', version: '1.3.0', trap: 'version only in the lockfile' },
    // Pub, unlike Cargo, orders releases by the part after the plus.
    { name: 'sqflite_common', version: '2.5.0+2', trap: 'version in a nested key' },
  ],
  optional: [
    { name: 'meta', version: '1.11.0' },
    { name: 'lints', version: '3.0.0' },
  ],
  neutral: ['sample_pub', 'dart', 'sdk'],
}
