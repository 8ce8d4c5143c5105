import type { Project } from '../ecosystem.js'

const repository = 'https://charts.example.com'
const locked = (name: string, version: string, from = repository) => `- name: ${name}
  repository: ${from}
  version: ${version}`

export const helm: Project = {
  files: {
    'Chart.yaml': `apiVersion: v2
name: sample-helm
version: 1.0.0
appVersion: "2.0.0"
dependencies:
  - name: postgresql
    version: 13.2.24
    repository: ${repository}
  - name: redis
    alias: cache
    version: "~18.4.0"
    repository: ${repository}
  - version: 12.x.x
    name: rabbitmq
    repository: oci://registry.example.com/charts
  - name: cert-manager
    version: v1.13.3
    repository: ${repository}
    condition: certificates.enabled
  - { name: grafana, version: 7.0.17, repository: "${repository}" }
  # - name: mongodb
  #   version: 14.4.3
maintainers:
  - name: platform-team
`,
    'Chart.lock': `dependencies:
${locked('postgresql', '13.2.24')}
${locked('redis', '18.4.1')}
${locked('rabbitmq', '12.5.6', 'oci://registry.example.com/charts')}
${locked('cert-manager', 'v1.13.3')}
${locked('grafana', '7.0.17')}
digest: sha256:${'0'.repeat(64)}
generated: "2024-01-01T00:00:00Z"
`,
  },
  required: [
    { name: 'postgresql', version: '13.2.24' },
    { name: 'redis', version: '18.4.1', trap: 'alias' },
    { name: 'rabbitmq', version: '12.5.6', trap: 'locked range' },
    { name: 'cert-manager', version: 'v1.13.3', trap: 'conditional' },
    { name: 'grafana', version: '7.0.17', trap: 'flow mapping' },
  ],
  optional: [],
  neutral: ['sample-helm'],
}
