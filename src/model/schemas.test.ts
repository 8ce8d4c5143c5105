import { expect, test } from 'vitest'
import { z } from 'zod'
import { FLOORS_FORMAT, floorsSchema } from './floors.js'
import { REPORT_FORMAT, reportSchema } from './report.js'

// `npx vitest run --project unit src/model -u` writes the shipped files.
test.for([
  ['floors', floorsSchema, FLOORS_FORMAT],
  ['report', reportSchema, REPORT_FORMAT],
])('the shipped JSON Schema for %s is the one that zod checks', async ([name, schema, format]) => {
  const generated = {
    title: `vitest-recall ${name}, format ${format}`,
    ...z.toJSONSchema(schema, { io: 'input', reused: 'ref' }),
  }
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot(`../../schemas/${name}.schema.json`)
})
