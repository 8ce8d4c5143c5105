import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, RecallError } from '../model/errors.js'
import { FLOORS_FORMAT, type Floors } from '../model/floors.js'
import { shownPath } from '../system/paths.js'
import { readTextIfPresent } from '../system/text.js'
import { formatFloors } from './format.js'
import { formatLedger, type Ledger, parseLedger, sectionOf } from './ledger.js'
import { type ParsedFloors, parseFloors } from './parse.js'

export interface Folders {
  root: string
  floors: string
}

/** One suite's floors and ledger. */
export interface Stored extends ParsedFloors {
  /** The floors file, as messages show it. */
  file: string
  /** Undefined if there is no such file. */
  text: string | undefined
  ledger: Ledger
}

function storedPaths({ floors }: Folders, suite: string): [floors: string, ledger: string] {
  return [join(floors, `${suite}.json`), join(floors, `${suite}.ledger`)]
}

export function readStored(folders: Folders, suite: string): Stored {
  const [floors, ledger] = storedPaths(folders, suite)
  return parseStored(shownPath(folders.root, floors), read(floors), read(ledger))
}

export function parseStored(file: string, text: string | undefined, ledgerText: string | undefined): Stored {
  const parsed: ParsedFloors =
    text === undefined ? { floors: { format: FLOORS_FORMAT, sets: [] }, placeOf: () => file } : parseFloors(text, file)
  return { ...parsed, file, text, ledger: ledgerText === undefined ? new Map() : parseLedger(ledgerText, ledgerFile(file)) }
}

export function ledgerFile(floorsFile: string): string {
  return floorsFile.replace(/\.json$/, '.ledger')
}

/** The ids of the suites that have a floors file. */
export function flooredSuites({ floors }: Folders): string[] {
  const names = existsSync(floors) ? readdirSync(floors) : []
  return names.flatMap((name) => /^([^.].*)\.json$/.exec(name)?.[1]?.normalize('NFC') ?? []).sort()
}

/** The two files to write. A floors file whose content is unchanged keeps the layout that its author gave it. */
export function storedFiles(folders: Folders, suite: string, before: Stored, floors: Floors, ledger: Ledger): [string, string][] {
  const [floorsPath, ledgerPath] = storedPaths(folders, suite)
  const [inUse, wasInUse] = [sectionsOf(floors), sectionsOf(before.floors)]
  // While a section is missing, a stray one is likely the same under its old name.
  const lacksOne = inUse.some((section) => !ledger.has(section))
  const isKept = (section: string) => inUse.includes(section) || (lacksOne && !wasInUse.includes(section))
  const ledgerText = formatLedger(new Map([...ledger].filter(([section]) => isKept(section))))
  const files: [string, string][] = ledgerText === formatLedger(before.ledger) ? [] : [[ledgerPath, ledgerText]]
  return formatFloors(floors) === formatFloors(before.floors)
    ? files
    : [...files, [floorsPath, formatFloors(floors, before.text)]]
}

function sectionsOf({ sets }: Floors): string[] {
  return sets.flatMap((set) => Object.keys(set.populations).map((population) => sectionOf(set, population)))
}

function read(path: string): string | undefined {
  try {
    return readTextIfPresent(path)
  } catch (error) {
    throw new RecallError(`Cannot read ${path}: ${messageOf(error)}. It should be a file that \`vitest run -u\` wrote.`)
  }
}
