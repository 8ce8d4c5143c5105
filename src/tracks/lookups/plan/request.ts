import type { Entity } from '../../graph/truth/entities.js'

export type NameRequest =
  | { lookup: 'locate'; sort: 'query'; target: Entity }
  | { lookup: 'resolve'; sort: 'defined name' | 'undefined name'; name: string; file: string; targets: Entity[] }

export interface PathRequest {
  lookup: 'path'
  sort: 'connected pair' | 'reversed pair' | 'disconnected pair'
  from: Entity
  to: Entity
}

export interface CallersRequest {
  lookup: 'callers' | 'impact'
  target: Entity
  depth: number
}

export type Request = NameRequest | PathRequest | CallersRequest

/** A request and its controls. It is passed only if all are answered rightly, so neither "always yes" nor "always no" scores. */
export type Trial = Request[]
