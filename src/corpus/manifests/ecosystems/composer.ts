import { json, type Project } from '../ecosystem.js'

const locked = (name: string, version: string) => ({ name, version, type: 'library' })
const platform = { php: '>=8.1', 'ext-json': '*' }

export const composer: Project = {
  files: {
    'composer.json': json({
      name: 'example/sample-composer',
      require: {
        ...platform,
        'brick/math': '0.11.0',
        'symfony/finder': '^6.3',
        'monolog/monolog': '^2.9 || ^3.0',
        'nikic/fast-route': '1.*',
        'erusev/parsedown': '1.8.0-beta-7',
      },
      'require-dev': { 'phpstan/phpstan': '^1.10' },
      suggest: { 'guzzlehttp/guzzle': 'To send logs over HTTP' },
      conflict: { 'twig/twig': '<2.0' },
    }),
    'composer.lock': json({
      'content-hash': '0'.repeat(32),
      packages: [
        locked('brick/math', '0.11.0'),
        locked('erusev/parsedown', '1.8.0-beta-7'),
        { ...locked('monolog/monolog', '3.5.0'), require: { 'psr/log': '^2.0 || ^3.0' } },
        locked('nikic/fast-route', 'v1.3.0'),
        locked('psr/log', '3.0.0'),
        locked('symfony/finder', 'v6.3.5'),
      ],
      'packages-dev': [locked('phpstan/phpstan', '1.10.50')],
      platform,
    }),
  },
  required: [
    { name: 'brick/math', version: '0.11.0' },
    { name: 'symfony/finder', version: 'v6.3.5', trap: 'locked range' },
    { name: 'monolog/monolog', version: '3.5.0', trap: 'locked range' },
    { name: 'nikic/fast-route', version: 'v1.3.0', trap: 'locked range' },
    { name: 'erusev/parsedown', version: '1.8.0-beta-7', trap: 'prerelease' },
  ],
  optional: [
    { name: 'psr/log', version: '3.0.0' },
    { name: 'phpstan/phpstan', version: '1.10.50' },
  ],
  neutral: ['example/sample-composer', 'php', 'ext-json'],
}
