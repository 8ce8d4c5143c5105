export const ARMS = ['previous', 'next'] as const

export type ArmName = (typeof ARMS)[number]

/** One value for each arm. */
export type Both<Value> = Record<ArmName, Value>

export function both<Value>(make: (arm: ArmName) => Value): Both<Value> {
  return { previous: make('previous'), next: make('next') }
}
