import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, projectRoot, scoreOf, testContext } from '../../../test/support/context.js'
import { figures, scoreOn } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { cpp, elixir, java, php, python, ruby, rust } from '../../references.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { loadTagger } from './grammar.js'
import { treeSitterTags } from './population.js'

const PYTHON = 'npm:tree-sitter-python@0.25.0'
const ELIXIR = 'npm:tree-sitter-elixir@0.3.5'

test('the last of @ignore and @name is the name, and a lone @ignore silences later patterns', async ({ skip }) => {
  const tagger = await orSkip(skip, loadTagger({ grammar: ELIXIR }, testContext()))
  const tags = tagger.tags('defmodule Shop do\n  def total(cart), do: sum(cart)\nend\n')
  tagger.close()
  expect(tags.map(({ role, kind, name }) => `${role}.${kind} ${name}`)).toEqual([
    'definition.module Shop',
    'definition.function total',
    'reference.call sum',
  ])
})

test("Elixir's own query finds a module and its function", async ({ skip }) => {
  const corpus = dir(join(projectRoot, 'fixtures/conventions/elixir-ignore'))
  const track = extractionTrack({ reference: elixir(), corpus, populations: { tags: treeSitterTags({ grammar: ELIXIR }) } })
  const score = await orSkip(skip, scoreOf(track))
  expect(figures(score)).toMatchObject({ 'recall.module': '1/1', 'recall.function': '1/1', spans: '2/2' })
  expect(score.findings).toEqual([])
})

test.for([
  ['with the whole definition', '@definition.class', '@definition.function', '3/3'],
  ['with the name alone', '', '', undefined],
])('a query in the style of aider and repomix, %s', async ([, wholeClass, wholeFunction, spans], { skip }) => {
  const text = `(class_definition name: (identifier) @name.definition.class) ${wholeClass}
    (function_definition name: (identifier) @name.definition.function) ${wholeFunction}
    (call function: (identifier) @name.reference.call) @reference.call
    (comment) @comment`
  const tool = treeSitterTags({ grammar: PYTHON, query: join(folderWith({ 'tags.scm': text }), 'tags.scm') })
  const source = '# Jobs\nclass Job:\n  def run(self):\n    start()\n\ndef start():\n  pass\n'
  const score = await orSkip(skip, scoreOn({ 'a.py': source }, tool, { reference: python() }))
  expect(figures(score)).toMatchObject({ 'recall.class': '1/1', 'recall.method': '1/1', 'precision.function': '1/1' })
  expect(figures(score).spans).toBe(spans)
})

/** The score, and each listed method as `Owner.name`, with the owner that the adapter inferred. */
async function withInferredOwners(skip, files, tool, reference) {
  const methods = []
  const extract = async (job) => {
    const listings = await tool.extract(job)
    for (const { name, kind, owner } of [...listings.values()].flatMap(({ definitions }) => definitions))
      if (kind === 'method') methods.push(`${owner ?? ''}.${name}`)
    return listings
  }
  return { score: await orSkip(skip, scoreOn(files, { ...tool, extract }, { reference })), methods }
}

test.for([
  ['a.rs', 'npm:tree-sitter-rust@0.24.0', rust, 'mod m {\n  trait T {\n    fn a() {}\n  }\n  impl S {\n    fn b() {}\n  }\n}\n'],
  ['A.java', 'npm:tree-sitter-java@0.23.5', java, 'class A {\n  void a() {}\n  enum E {\n    X;\n    void b() {}\n  }\n}\n'],
])(
  'in %s, a tag that only surrounds a method is not taken for its owner, and the query is not charged for giving none',
  async ([path, grammar, reference, source], { skip }) => {
    const { score, methods } = await withInferredOwners(skip, { [path]: source }, treeSitterTags({ grammar }), reference())
    expect(methods).toEqual([expect.stringMatching(/^[TA]\.a$/), '.b'])
    expect(figures(score)).toMatchObject({ 'recall.method': '2/2', 'precision.method': '2/2' })
    expect(score.metrics['owner.method']).toEqual({ absent: 'the tool gives no owners' })
    expect(score.findings.filter(({ metric }) => metric === 'owner.method')).toEqual([])
  },
)

test("Rust's query calls a function in a module a method, and finds it", async ({ skip }) => {
  const tool = treeSitterTags({ grammar: 'npm:tree-sitter-rust@0.24.0' })
  const score = await orSkip(skip, scoreOn({ 'a.rs': 'mod tests {\n  fn a() {}\n}\n' }, tool, { reference: rust() }))
  expect(figures(score)['recall.function']).toBe('1/1')
})

test('a Ruby def in a block has the class for its owner', async ({ skip }) => {
  const source =
    'class A\n  on("x") do\n    def a; end\n  end\n  on { def self.b; end }\n  case 1\n  when 1\n    def c; end\n  end\nend\n'
  const tool = treeSitterTags({ grammar: 'npm:tree-sitter-ruby@0.23.1' })
  expect((await withInferredOwners(skip, { 'a.rb': source }, tool, ruby())).methods).toEqual(['A.a', 'A.b', 'A.c'])
})

test("PHP's own query calls a trait an interface, and finds it", async ({ skip }) => {
  const tool = treeSitterTags({ grammar: 'npm:tree-sitter-php@0.24.2/tree-sitter-php.wasm' })
  const score = await orSkip(skip, scoreOn({ 'a.php': '<?php\ntrait T {}\n' }, tool, { reference: php() }))
  expect(figures(score)['recall.trait']).toBe('1/1')
})

test("C++'s query spans only a declarator, so it is not asked where a function ends", async ({ skip }) => {
  const source = 'struct A {\n  void a();\n};\nvoid A::a() {\n}\nstruct B { void b(); };\nint *f() {\n}\n'
  const tool = treeSitterTags({ grammar: 'npm:tree-sitter-cpp@0.23.4' })
  const score = await orSkip(
    skip,
    scoreOn(
      { 'a.cpp': source, 'b.cpp': 'struct C;\n#include "c.inc"\nvoid C::c() {}\n', 'c.inc': 'struct C { void c(); };' },
      tool,
      { reference: cpp() },
    ),
  )
  expect(figures(score)).toMatchObject({ 'recall.function': '1/1', 'recall.method': '3/3', spans: '2/2' })
  expect(score.findings).toEqual([])
})

test('an owner that comes from a broken tree costs no definition', async ({ skip }) => {
  // The grammar sees no end of `A`, and takes `f` for its member.
  const source = '#define END };\nstruct A {\n  void a();\nEND\nvoid f() {}\n#define BEGIN struct B {\nBEGIN };\n'
  const tool = treeSitterTags({ grammar: 'npm:tree-sitter-cpp@0.23.4' })
  const score = await orSkip(skip, scoreOn({ 'a.cpp': source }, tool, { reference: cpp() }))
  expect(figures(score)).toMatchObject({ 'recall.function': '1/1', 'recall.method': '1/1' })
})

test('a query that captures the body around a method gives it no last line', async ({ skip }) => {
  const text = '(declaration_list (function_item name: (identifier) @name)) @definition.method'
  const tool = treeSitterTags({
    grammar: 'npm:tree-sitter-rust@0.24.0',
    query: join(folderWith({ 'tags.scm': text }), 'tags.scm'),
  })
  const score = await orSkip(skip, scoreOn({ 'a.rs': 'impl S {\n  fn a() {}\n}\n' }, tool, { reference: rust() }))
  expect(figures(score)['recall.method']).toBe('1/1')
  expect(score.metrics.spans.absent).toBe('the tool gives no last lines')
})
