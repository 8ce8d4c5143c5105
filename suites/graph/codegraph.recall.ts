import { describe } from 'vitest'
import { codeGraph, npm } from 'vitest-recall'
import {
  c,
  cpp,
  csharp,
  dart,
  go,
  java,
  javascript,
  python,
  rust,
  swift,
  typescript,
  typescriptReact,
} from 'vitest-recall/references'
import {
  alamofire,
  bytes,
  cobra,
  dartHttp,
  express,
  gson,
  hiredisCore,
  leveldbCore,
  reactHotToast,
  requests,
  serilog,
} from '../repositories.js'
import { codegraphEdges } from '../tools/codegraph/graph.js'

const rows = [
  { reference: typescript(), corpus: [npm('rxjs@7.8.2', { include: 'src/**' }), npm('immer@10.1.1', { include: 'src/**' })] },
  { reference: typescriptReact(), corpus: reactHotToast },
  { reference: javascript(), corpus: [express, npm('node-gyp@12.4.0', { include: '{bin,lib}/**' })] },
  { reference: python(), corpus: requests },
  { reference: go(), corpus: cobra },
  { reference: java(), corpus: gson },
  { reference: csharp(), corpus: serilog },
  { reference: c(), corpus: hiredisCore },
  { reference: cpp({ flags: ['-DLEVELDB_PLATFORM_POSIX'] }), corpus: leveldbCore },
  { reference: rust(), corpus: bytes },
  { reference: dart(), corpus: dartHttp },
  { reference: swift(), corpus: alamofire },
]

for (const row of rows) {
  describe(
    `codegraph-${row.reference.language}`,
    codeGraph({ ...row, profiles: ['full'], populations: { codegraph: codegraphEdges } }),
  )
}
