import type { Layout } from '../layout.js'
import { ACCURACY } from './contract.js'

export const lookupsLayout: Layout = {
  headline: [{ label: 'weakest', names: ACCURACY, weakest: true }],
  brief: ['locate-top-1', 'resolve', 'path', 'callers', 'caller-precision', 'impact', 'impact-precision', 'latency.p50'],
  // One missed call is missed again for all that it leads to.
  secondary: ['impact', 'impact-precision'],
  marks: { 'locate-top-1': 'miss', resolve: 'miss', path: 'miss', callers: 'miss', 'caller-precision': 'invention' },
}
