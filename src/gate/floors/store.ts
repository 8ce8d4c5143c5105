import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { messageOf, RecallError } from '../../model/errors.js'
import { FLOORS_FORMAT, type Floors } from '../../model/floors.js'
import { hashesSection, type Ledger, ledgerSection, type Recorded, type Stored } from '../../model/stored.js'
import { readTextIfPresent } from '../../system/files/text.js'
import { recordCommand } from '../../system/packages/workspace.js'
import { shownPath } from '../../system/paths.js'
import { formatFloors } from './format.js'
import { formatHashes, parseHashes } from './hashes.js'
import { formatLedger, parseLedger } from './ledger.js'
import { type ParsedFloors, parseFloors } from './parse.js'
import { refuseUnfinished } from './unfinished.js'

export interface Folders {
  root: string
  floors: string
}

export function readStored(folders: Folders, suite: string): Stored {
  const path = join(folders.floors, `${suite}.json`)
  const shown = shownPath(folders.root, path)
  refuseUnfinished(path, shown)
  const stored = parseStored(shown, read(path), undefined, read(hashesFile(path)))
  // At first use, as it may have tens of megabytes, which the reporter seldom needs.
  let ledger: Ledger | undefined
  return {
    ...stored,
    get ledger() {
      ledger ??= ledgerOf(read(ledgerFile(path)), shown)
      return ledger
    },
  }
}

/** A text is undefined where there is no such file. */
export function parseStored(file: string, text?: string, ledgerText?: string, hashesText?: string): Stored {
  const parsed: ParsedFloors =
    text === undefined ? { floors: { format: FLOORS_FORMAT, sets: [] }, placeOf: () => file } : parseFloors(text, file)
  return {
    ...parsed,
    file,
    text,
    ledger: ledgerOf(ledgerText, file),
    hashes: hashesText === undefined ? new Map() : parseHashes(hashesText, hashesFile(file)),
  }
}

function ledgerOf(text: string | undefined, floorsFile: string): Ledger {
  return text === undefined ? new Map() : parseLedger(text, ledgerFile(floorsFile))
}

export function ledgerFile(floorsFile: string): string {
  return floorsFile.replace(/\.json$/, '.ledger')
}

export function hashesFile(floorsFile: string): string {
  return floorsFile.replace(/\.json$/, '.files')
}

/** The ids of the suites that have a floors file. */
export function flooredSuites({ floors }: Folders): string[] {
  const names = existsSync(floors) ? readdirSync(floors) : []
  return names.flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1]?.normalize('NFC') ?? []).sort()
}

/** The files to write. One whose content is unchanged is not among them, and so keeps the layout that its author gave it. */
export function changedFiles(folders: Folders, suite: string, before: Stored, after: Recorded): [path: string, text: string][] {
  const path = join(folders.floors, `${suite}.json`)
  const { floors, ledger, hashes } = withoutUnused(after, before)
  const files: [string, string][] = []
  if (!isDeepStrictEqual(ledger, before.ledger)) files.push([ledgerFile(path), formatLedger(ledger)])
  if (!isDeepStrictEqual(hashes, before.hashes)) files.push([hashesFile(path), formatHashes(hashes)])
  if (formatFloors(floors) !== formatFloors(before.floors)) files.push([path, formatFloors(floors, before.text)])
  return files
}

function withoutUnused({ floors, ledger, hashes }: Recorded, before: Stored): Recorded {
  const [inUse, wasInUse] = [ledgerSections(floors), ledgerSections(before.floors)]
  // While a section is missing, a stray one is likely the same under its old name.
  const lacksOne = inUse.some((section) => !ledger.has(section))
  const isKept = (section: string) => inUse.includes(section) || (lacksOne && !wasInUse.includes(section))
  const sources = floors.sets.flatMap(({ corpus = {} }) => Object.entries(corpus).map((each) => hashesSection(...each)))
  return {
    floors,
    ledger: new Map([...ledger].filter(([section]) => isKept(section))),
    hashes: new Map([...hashes].filter(([section]) => sources.includes(section))),
  }
}

function ledgerSections({ sets }: Floors): string[] {
  return sets.flatMap((set) => Object.keys(set.populations).map((population) => ledgerSection(set, population)))
}

function read(path: string): string | undefined {
  try {
    return readTextIfPresent(path)
  } catch (error) {
    throw new RecallError(`Cannot read ${path}: ${messageOf(error)}. It should be a file that \`${recordCommand()}\` wrote.`)
  }
}
