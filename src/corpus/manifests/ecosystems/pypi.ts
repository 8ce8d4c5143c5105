import type { Project } from '../ecosystem.js'

const locked = (name: string, version: string) => `[[package]]
name = "${name}"
version = "${version}"
description = ""
optional = false
python-versions = ">=3.8"
files = []
`

// What pip adds to requirements.txt, on one platform and Python version or another.
const RESOLVED = `asgiref backports.zoneinfo blinker certifi charset-normalizer click colorama flask greenlet idna
  importlib-metadata itsdangerous jinja2 markupsafe pysocks setuptools six sqlalchemy sqlparse typing-extensions tzdata
  urllib3 werkzeug zipp`.split(/\s+/)

export const pypi: Project = {
  files: {
    'requirements.txt': `# celery==5.3.6
requests[socks]==2.31.0
Flask_SQLAlchemy==3.1.1  # the ORM
zope.interface==6.0
tomli==2.0.1 ; python_version < "3.11"
python-dateutil == 2.9.0.post0
Django>=4.2,<5
`,
    'service/pyproject.toml': `[tool.poetry]
name = "sample-pypi"
version = "1.0.0"
description = ""
authors = []

[tool.poetry.dependencies]
python = "^3.10"
attrs = "^23.1"
PyYAML = { version = "^6.0" }

[tool.poetry.group.dev.dependencies]
iniconfig = "^2.0"
`,
    'service/poetry.lock': `${locked('attrs', '23.2.0')}
${locked('iniconfig', '2.0.0')}
${locked('pyyaml', '6.0.1')}
[metadata]
lock-version = "2.0"
python-versions = "^3.10"
content-hash = "${'0'.repeat(64)}"
`,
  },
  required: [
    { name: 'requests', version: '2.31.0', trap: 'extras' },
    { name: 'Flask_SQLAlchemy', version: '3.1.1', trap: 'trailing comment' },
    { name: 'zope.interface', version: '6.0', trap: 'two-part version' },
    { name: 'tomli', version: '2.0.1', trap: 'environment marker' },
    { name: 'python-dateutil', version: '2.9.0.post0', trap: 'post-release' },
    { name: 'Django', trap: 'range with no lockfile' },
    { name: 'attrs', version: '23.2.0', trap: 'locked range' },
    { name: 'PyYAML', version: '6.0.1', trap: 'locked range' },
  ],
  optional: [{ name: 'iniconfig', version: '2.0.0' }],
  neutral: ['sample-pypi', 'python', ...RESOLVED],
}
