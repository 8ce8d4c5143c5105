import type { Project } from '../ecosystem.js'

export const go: Project = {
  files: {
    'go.mod': `module example.com/sample-go

go 1.21

require github.com/google/uuid v1.5.0

require (
	github.com/BurntSushi/toml v1.3.2
	github.com/docker/docker v24.0.7+incompatible
	github.com/go-chi/chi/v5 v5.0.11
	golang.org/x/exp v0.0.0-20231214170342-aacd6d4b4611
	golang.org/x/text v0.13.0
	// github.com/sirupsen/logrus v1.9.3
	golang.org/x/sys v0.15.0 // indirect
)

replace golang.org/x/text => golang.org/x/text v0.14.0

exclude (
	github.com/pkg/errors v0.9.0
)
`,
  },
  required: [
    { name: 'github.com/google/uuid', version: 'v1.5.0' },
    { name: 'github.com/BurntSushi/toml', version: 'v1.3.2', trap: 'capitals' },
    { name: 'github.com/docker/docker', version: 'v24.0.7+incompatible', trap: 'version with a qualifier' },
    { name: 'github.com/go-chi/chi/v5', version: 'v5.0.11', trap: 'major version in the name' },
    { name: 'golang.org/x/exp', version: 'v0.0.0-20231214170342-aacd6d4b4611', trap: 'pseudo-version' },
    { name: 'golang.org/x/text', version: 'v0.14.0', trap: 'replaced version' },
  ],
  optional: [{ name: 'golang.org/x/sys', version: 'v0.15.0' }],
  neutral: [
    'example.com/sample-go',
    'stdlib',
    'go',
    'toolchain',
    'github.com/google/go-cmp',
    'golang.org/x/mod',
    'golang.org/x/tools',
  ],
}
