import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { populationsOf, REAL_CODE } from '../tools/real-tools.js'

for (const [language, row] of Object.entries(REAL_CODE)) {
  const { reference, corpus, rules } = row
  describe(`tools ${language}`, extraction({ profiles: ['full'], reference, corpus, rules, populations: populationsOf(row) }))
}
