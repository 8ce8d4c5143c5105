import type { Project } from '../ecosystem.js'

const locked = (source: string, version: string, constraints: string) => `provider "registry.terraform.io/${source}" {
  version     = "${version}"
  constraints = "${constraints}"
  hashes = [
    "zh:${'0'.repeat(64)}",
  ]
}
`

export const terraform: Project = {
  files: {
    'main.tf': `terraform {
  required_version = ">= 1.5.0"

  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "3.6.0"
    }
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
    edge = {
      source  = "cloudflare/cloudflare"
      version = ">= 4.0.0, < 5.0.0"
    }
    tls = { source = "registry.terraform.io/hashicorp/tls", version = "4.0.5" }
    # google = {
    #   source  = "hashicorp/google"
    #   version = "5.10.0"
    # }
  }
}

module "network" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "5.4.0"
}
`,
    '.terraform.lock.hcl': [
      locked('cloudflare/cloudflare', '4.20.0', '>= 4.0.0, < 5.0.0'),
      locked('hashicorp/aws', '5.31.0', '~> 5.0'),
      locked('hashicorp/random', '3.6.0', '3.6.0'),
      locked('hashicorp/tls', '4.0.5', '4.0.5'),
    ].join('\n'),
  },
  required: [
    { name: 'hashicorp/random', version: '3.6.0' },
    { name: 'hashicorp/aws', version: '5.31.0', trap: 'locked range' },
    { name: 'cloudflare/cloudflare', version: '4.20.0', trap: 'alias' },
    { name: 'hashicorp/tls', version: '4.0.5', trap: 'one line' },
    { name: 'terraform-aws-modules/vpc/aws', version: '5.4.0', trap: 'module' },
  ],
  optional: [],
  neutral: ['terraform'],
}
