import { json, type Project } from '../ecosystem.js'

const manifest = {
  name: 'sample-npm',
  version: '1.0.0',
  dependencies: {
    '@sindresorhus/is': '^5.3.0',
    JSONStream: '1.3.5',
    debug: '~2.6.0',
    lodash: '^4.17.0',
    ms: '^2.1.0',
    pad: 'npm:left-pad@^1.1.0',
    gensync: '1.0.0-beta.2',
  },
  devDependencies: { picocolors: '^1.0.0' },
}

export const npm: Project = {
  files: {
    'package.json': json({ ...manifest, private: true, config: { express: '4.18.2' } }),
    'package-lock.json': json({
      name: manifest.name,
      version: manifest.version,
      lockfileVersion: 3,
      requires: true,
      packages: {
        '': manifest,
        'node_modules/@sindresorhus/is': { version: '5.6.0' },
        'node_modules/debug': { version: '2.6.9', dependencies: { ms: '2.0.0' } },
        'node_modules/debug/node_modules/ms': { version: '2.0.0' },
        'node_modules/gensync': { version: '1.0.0-beta.2' },
        'node_modules/jsonparse': { version: '1.3.1' },
        'node_modules/JSONStream': { version: '1.3.5', dependencies: { jsonparse: '^1.2.0', through: '>=2.2.7 <3' } },
        'node_modules/lodash': { version: '4.17.21' },
        'node_modules/ms': { version: '2.1.3' },
        'node_modules/pad': { name: 'left-pad', version: '1.3.0' },
        'node_modules/picocolors': { version: '1.0.0', dev: true },
        'node_modules/through': { version: '2.3.8' },
      },
    }),
  },
  required: [
    { name: '@sindresorhus/is', version: '5.6.0', trap: 'scope' },
    { name: 'JSONStream', version: '1.3.5', trap: 'capitals' },
    { name: 'debug', version: '2.6.9', trap: 'locked range' },
    { name: 'lodash', version: '4.17.21', trap: 'locked range' },
    { name: 'ms', version: '2.1.3', written: '"ms"', trap: 'two versions installed' },
    { name: 'left-pad', version: '1.3.0', trap: 'alias' },
    { name: 'gensync', version: '1.0.0-beta.2', trap: 'prerelease' },
  ],
  optional: [
    { name: 'ms', version: '2.0.0', written: '"ms"' },
    { name: 'jsonparse', version: '1.3.1' },
    { name: 'through', version: '2.3.8' },
    { name: 'picocolors', version: '1.0.0' },
  ],
  neutral: ['sample-npm'],
}
