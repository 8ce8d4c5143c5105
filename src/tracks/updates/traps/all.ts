import { TRAP_EDITS } from '../contract.js'
import { go } from './go.js'
import { java } from './java.js'
import { python } from './python.js'
import type { Drafts, Files, Trap, TrapLanguage } from './trap.js'
import { typescript } from './typescript.js'

const DRAFTS: Record<TrapLanguage, Drafts> = { typescript, python, go, java }

export function trapsIn(languages: readonly TrapLanguage[]): Trap[] {
  return TRAP_EDITS.flatMap((edit) =>
    languages.flatMap((language) => {
      const draft = DRAFTS[language][edit]
      if (!draft) return []
      const name = edit.replace('-', '')
      const folder = `${language}/${name}`
      const fill = (text: string) => text.replaceAll('@', name).replaceAll('$', capitalized(name) + capitalized(language))
      const place = (path: string) => fill(path.startsWith('/') ? path.slice(1) : `${folder}/${path}`)
      const write = (files: Files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [place(path), fill(text)]))
      const { before, after, caller, callee } = draft
      return { edit, folder, before: write(before), after: write(after), caller: place(caller), callee: fill(callee) }
    }),
  )
}

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1)
}
