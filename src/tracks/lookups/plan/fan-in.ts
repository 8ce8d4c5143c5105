export const FAN_INS = ['0', '1', '2 to 5', '6 to 20', 'over 20'] as const

const LARGEST = [0, 1, 5, 20]

/** The band that a number of true callers falls in. */
export function fanInOf(callers: number): (typeof FAN_INS)[number] {
  return FAN_INS[LARGEST.findIndex((largest) => callers <= largest)] ?? 'over 20'
}
