import { own } from '../model/order.js'
import { agreementLayout } from './agreement/layout.js'
import { extractionLayout } from './extraction/layout.js'
import { graphLayout } from './graph/layout.js'
import type { Layout } from './layout.js'
import { lookupsLayout } from './lookups/layout.js'
import { resolutionLayout } from './resolution/layout.js'
import { supplyChainLayout } from './supply-chain/layout.js'
import { updatesLayout } from './updates/layout.js'

// In the order in which a report shows them.
const LAYOUTS: Record<string, Layout> = {
  extraction: extractionLayout,
  graph: graphLayout,
  resolution: resolutionLayout,
  lookups: lookupsLayout,
  updates: updatesLayout,
  agreement: agreementLayout,
  'supply-chain': supplyChainLayout,
}

/** By the track's name, so that a stored report is drawn as a fresh one is. */
export function layoutOf(track: string): Layout {
  return own(LAYOUTS, track) ?? { headline: [] }
}

/** A track with no layout comes last. */
export function rankOfTrack(track: string): number {
  const tracks = Object.keys(LAYOUTS)
  return tracks.includes(track) ? tracks.indexOf(track) : tracks.length
}
