// Reads Vitest's JSON results, and fails if a test did not run or if none did.
import { readFileSync } from 'node:fs'

const { testResults } = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const tests = testResults.flatMap(({ assertionResults }) => assertionResults)
const count = (status) => tests.filter((test) => test.status === status).length
const skipped = tests.filter(({ status }) => status !== 'passed' && status !== 'failed')
for (const { fullName } of skipped) console.error(`Skipped, though every toolchain should be here: ${fullName}`)
console.log(`${count('passed')} passed, ${count('failed')} failed`)
if (skipped.length > 0 || tests.length === 0) process.exitCode = 1
