const MIB = 1024 * 1024

/** Past these, a run is refused rather than left to exhaust the machine. */
export const LIMITS = {
  fileBytes: 32 * MIB,
  filesInSource: 200_000,
  outputBytes: 256 * MIB,
  definitionsInFile: 1_000_000,
  fileMs: 10_000,
  parserStallMs: 120_000,
  processMs: 600_000,
}

export function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`
}
