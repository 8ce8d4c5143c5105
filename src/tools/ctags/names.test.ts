import { expect, test } from 'vitest'
import { folderWith, orSkip, scoreOf } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { css } from '../../references/languages/css/reference.js'
import { markdown } from '../../references/languages/markdown/reference.js'
import { sql } from '../../references/languages/sql/reference.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { ctags } from './population.js'

test.for([
  [css, 'a.css', '.card { top: 0 }\n.card .title:hover { top: 0 }\n#main { top: 0 }\n', { class: 2, id: 1 }],
  [markdown, 'a.md', '# One\n\n## Two\u00a0 words\n', { heading: 2 }],
  [sql, 'a.sql', 'CREATE TABLE t (a int);\nCREATE PROCEDURE p() AS $$ $$ LANGUAGE sql;\n', { column: 1, procedure: 1 }],
])("ctags' names and kinds are read in the reference's terms: %#", async ([reference, path, source, found], { skip }) => {
  const corpus = dir(folderWith({ [path]: source }))
  const track = extractionTrack({ reference: reference(), corpus, populations: { ctags: ctags() } })
  const { metrics } = await orSkip(skip, scoreOf(track))
  for (const [kind, count] of Object.entries(found))
    expect(metrics[`recall.${kind}`]).toEqual(expect.objectContaining({ count, of: count }))
})
