import { expect, test } from 'vitest'
import { z } from 'zod'
import { floorsSchema } from './floors.js'
import { reportSchema } from './report.js'

// `npx vitest run --project unit src/model -u` writes the shipped files.
test.for([
  ['floors', floorsSchema],
  ['report', reportSchema],
])('the shipped JSON Schema for %s is the one that zod checks', async ([name, schema]) => {
  const generated = { title: `vitest-recall ${name}, format 1`, ...z.toJSONSchema(schema, { io: 'input', reused: 'ref' }) }
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(`../../schemas/${name}.schema.json`)
})
