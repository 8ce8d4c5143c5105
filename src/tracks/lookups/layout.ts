import type { Layout } from '../layout.js'

export const lookupsLayout: Layout = {
  headline: [
    { label: 'locate-top-1', names: ['locate-top-1'] },
    { label: 'resolve', names: ['resolve'] },
  ],
  brief: ['locate-top-1', 'resolve', 'path', 'latency.p50'],
}
