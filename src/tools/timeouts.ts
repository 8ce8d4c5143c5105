const ALLOWED = 3

/** Stops calling a tool that keeps running out of time, so that one that hangs on every file still fails soon. */
export function timeoutBudget(): { spend(): void; refusal(): { error: string } | undefined } {
  let spent = 0
  return {
    spend() {
      spent += 1
    },
    refusal: () =>
      spent >= ALLOWED ? { error: `not tried, since the tool ran out of time on ${ALLOWED} other files` } : undefined,
  }
}
