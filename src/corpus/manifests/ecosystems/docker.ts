import type { Project } from '../ecosystem.js'

const digest = `sha256:${'0123456789abcdef'.repeat(4)}`

export const docker: Project = {
  files: {
    Dockerfile: `ARG PROXY_VERSION=1.25.3

FROM node:20.10.0-alpine AS build
RUN echo "FROM ubuntu:22.04" > /note

# FROM debian:12
FROM build AS test

FROM --platform=linux/amd64 golang:1.21.5 AS tools

from busybox:1.36.1@${digest} as shell

FROM nginx:\${PROXY_VERSION} AS proxy

FROM gcr.io/distroless/static-debian12:nonroot AS base

FROM scratch
COPY --from=test /note /note
COPY --from=tools /usr/local/go/VERSION /VERSION
COPY --from=shell /bin/sh /bin/sh
COPY --from=proxy /etc/nginx /etc/nginx
COPY --from=base /etc/passwd /etc/passwd
`,
  },
  required: [
    { name: 'node', version: '20.10.0-alpine', trap: 'build stage' },
    { name: 'golang', version: '1.21.5', trap: 'platform flag' },
    { name: 'busybox', version: '1.36.1', versionAliases: [digest, `1.36.1@${digest}`], trap: 'digest' },
    { name: 'nginx', version: '1.25.3', trap: 'version in a variable' },
    {
      name: 'gcr.io/distroless/static-debian12',
      version: 'nonroot',
      aliases: ['distroless/static-debian12'],
      trap: 'another registry',
    },
  ],
  optional: [],
  neutral: ['scratch'],
}
