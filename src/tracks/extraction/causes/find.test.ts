import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseToy, scoreOn } from '../../../../test/support/toy.js'
import { causeText } from '../../../report/messages/phrases.js'
import { perFile } from '../../../tools/per-file/population.js'
import { perRepo } from '../../../tools/per-repo/population.js'

const lines = (count, line) => Array.from({ length: count }, (_, index) => line.replace('#', index))
const corpusOf = (files) => Object.fromEntries(files.map((file, index) => [`${index}.toy`, file.join('\n')]))
const scoreOf = (files, tool) =>
  scoreOn(
    corpusOf(files),
    perFile(({ source }) => tool(parseToy(source))),
  )
const causesOf = async (files, tool) => (await scoreOf(files, tool)).causes

async function causesOfIndex(files, tool) {
  const corpus = corpusOf(files)
  const index = Object.fromEntries(Object.entries(corpus).map(([path, text]) => [path, tool(parseToy(text))]))
  const population = perRepo(() => index)
  return (await scoreOn(corpus, population)).causes
}

const without = (tag) => (defined) => defined.filter(({ tags }) => !tags.includes(tag))

test('names the trait that the misses share, and not one that only comes with it', async () => {
  const file = [
    ...lines(6, 'function a# async decorated'),
    ...lines(2, 'function b# async'),
    ...lines(10, 'function c# decorated'),
  ]
  expect(await causesOf([[...file, ...lines(10, 'function d#')]], without('async'))).toEqual([
    { metric: 'recall.function', type: 'syntax', subject: 'async', missed: 8, of: 8, gain: 8 },
  ])
})

test('the gain is what a fix would return if these did as well as the rest', async () => {
  // 10 of 10 against 2 of 20: one of the ten would still be missed.
  const file = [...lines(10, 'function a# async'), ...lines(20, 'function b#')]
  const tool = (defined) => without('async')(defined).slice(2)
  expect(await causesOf([file], tool)).toMatchObject([{ subject: 'async', missed: 10, gain: 9 }])
})

test('a common trait is no cause of a few stray misses', async () => {
  const file = [...lines(150, 'function a# static'), ...lines(50, 'function b#')]
  expect(await causesOf([file], (defined) => defined.slice(2))).toEqual([])
})

test('misses that lie mostly in one file are not blamed on a common trait of the text', async () => {
  const usual = [...lines(60, 'function a_b#'), ...lines(60, 'function c#')]
  const lost = (count) => [...lines(count, 'function lost_x#'), ...usual]
  const tool = (defined) => defined.filter(({ name }) => !name.startsWith('lost'))
  const subjects = async (files) => (await causesOf(files, tool)).map(({ subject }) => subject)
  // Every miss has an underscore inside its name, as half of what is found has.
  const stray = ['function d_lost', ...usual]
  const withStray = (defined) => tool(defined).filter(({ name }) => name !== 'd_lost')
  expect(await causesOf([lost(50), stray, usual, usual, usual], withStray)).toEqual([])
  expect(await subjects([lost(50), lost(2), usual, usual, usual])).toEqual(['name that starts with `lost`'])
})

test('no trait stands out when all is missed, or nothing is', async () => {
  const file = [...lines(5, 'function a# async'), ...lines(5, 'function b#')]
  expect([await causesOf([file], () => []), await causesOf([file], (defined) => defined)]).toMatchObject([
    [{ type: 'whole kind' }],
    [],
  ])
})

test('near misses are ranked by how the name changed', async () => {
  const file = [...lines(3, 'method A.a#?'), 'method A.b!', 'method A.c', 'method A.lost']
  const tool = (defined) => defined.slice(0, -1).map((each) => ({ ...each, name: each.name.replace(/\W$/, '') }))
  expect((await causesOf([file], tool)).map(({ type, subject, gain }) => [type, subject, gain])).toEqual([
    ['near miss', 'suffix ? lost', 3],
    ['near miss', 'suffix ! lost', 1],
  ])
})

test('finds a cap for each file, beside another cause', async () => {
  const files = [5, 12, 20].map((count) => [...lines(3, 'function a# async'), ...lines(count, 'function b#')])
  expect(await causesOf(files, (defined) => without('async')(defined).slice(0, 7))).toMatchObject([
    { type: 'cap', subject: 'file', limit: 7, missed: 18, of: 18 },
    { type: 'syntax', subject: 'async', missed: 9, of: 9 },
  ])
})

test('finds a cap for each owner', async () => {
  const firstFour = (defined) => defined.filter((each) => defined.filter(({ owner }) => owner === each.owner).indexOf(each) < 4)
  const files = [[...lines(9, 'method A.a#'), ...lines(8, 'method B.a#'), ...lines(3, 'method C.a#')], lines(2, 'method D.a#')]
  expect(await causesOf(files, firstFour)).toMatchObject([{ type: 'cap', subject: 'owner', limit: 4, missed: 9, of: 9 }])
})

test('a full file is not also taken for a full owner', async () => {
  const files = [
    ['class A', ...lines(20, 'method A.a#'), ...lines(20, 'function f#')],
    // The tool lists classes first, so the misses here are no tail of the file. They are one of B.
    [...lines(12, 'method B.b#'), 'class B'],
    ...Array(20).fill(['function g', ...lines(3, 'method C.c#')]),
  ]
  const tool = (defined) => defined.toSorted((a, b) => (b.kind === 'class') - (a.kind === 'class')).slice(0, 5)
  expect(new Set((await causesOf(files, tool)).map(({ subject, limit }) => `${subject} ${limit}`))).toEqual(new Set(['file 5']))
})

test('finds a file in which the tool loses its place, and marks those misses', async () => {
  const files = [[...lines(4, 'function a#'), 'function odd quote', ...lines(8, 'function b#')], lines(30, 'function b#')]
  const upToQuote = (defined) => defined.filter((_, index) => !defined.slice(0, index).some(({ tags }) => tags.includes('quote')))
  const { causes, findings } = await scoreOf(files, upToQuote)
  expect(causes).toEqual([{ metric: 'recall.function', type: 'cut off', subject: 'file', missed: 8, of: 8, gain: 8 }])
  expect(findings.map(({ cause }) => cause)).toEqual(Array(8).fill(0))
})

test('a tail that stays missed when it is asked for alone is neither a cap nor a lost place', async () => {
  const files = [[...lines(40, 'function a#'), ...lines(8, 'function lostOne#')], lines(30, 'function b#')]
  const causes = await causesOf(files, (defined) => defined.filter(({ name }) => !name.startsWith('lost')))
  expect(causes.map(({ type }) => type)).toEqual(['syntax'])
})

test('an index cannot be asked again, so it has a cap only where several files stop at one count', async () => {
  const capsOn = async (sizes) => {
    const files = sizes.map((size) => lines(size, 'function a#'))
    return (await causesOfIndex(files, (defined) => defined.slice(0, 10))).filter(({ type }) => type !== 'syntax')
  }
  expect(await capsOn([30, 9, 8])).toEqual([])
  expect(await capsOn([30, 14, 12, 8])).toMatchObject([{ type: 'cap', limit: 10, missed: 26 }])
})

test('an index that stops at some depth has no cap, though every file then has as many listings', async () => {
  const deep = ['class A', 'class A.B', 'class A.B.C', ...lines(6, 'method A.B.a#'), ...lines(6, 'method A.B.C.b#')]
  const shallow = ['class A', 'method A.a']
  const twoLevels = (defined) => defined.filter(({ owner }) => !owner?.includes('.'))
  const causes = await causesOfIndex([...Array(6).fill(deep), ...Array(10).fill(shallow)], twoLevels)
  expect(causes.map(({ metric, subject, missed, of }) => [metric, subject, missed, of])).toEqual([
    ['recall.class', 'nested 2 or more deep', 6, 6],
    ['recall.method', 'nested', 72, 72],
  ])
})

test('an index that leaves out a kind has no cap, though every file ends in that kind', async () => {
  const file = ['class A', 'class B', ...lines(6, 'method B.a#'), 'class B.Inner']
  const outerClasses = (defined) => defined.filter(({ owner }) => !owner)
  const causes = await causesOfIndex(Array(6).fill(file), outerClasses)
  expect(causes.map(({ type, subject }) => [type, subject])).toEqual([
    ['whole kind', 'method'],
    ['syntax', 'nested'],
  ])
})

test('misses at the end of a file are no lost place if they share a trait, or a missed owner', async () => {
  const sound = [...lines(30, 'function b#'), ...lines(30, 'class B#'), ...lines(30, 'method B0.b#')]
  const withTrait = ['function a', ...lines(8, 'function c# async')]
  expect(await causesOf([withTrait, sound], without('async'))).toMatchObject([{ subject: 'async' }])
  const withOwner = ['function a', 'class Lost', ...lines(8, 'method Lost.c#')]
  expect(
    await causesOf([withOwner, sound], (defined) => defined.filter(({ name, owner }) => (owner ?? name) !== 'Lost')),
  ).toEqual([])
})

test('misses at random make no cap and no lost place', async () => {
  const draws = fc.sample(fc.noBias(fc.nat(99)), { seed: 4, numRuns: 5000 })
  const corpus = [3, 8, 15, 22, 30, 40].map((count) => lines(count, `function a${count}x#`))
  for (const rate of [5, 20, 50, 80]) {
    for (let run = 0; run < 10; run++) {
      const lost = corpus.flat().filter(() => draws.pop() < rate)
      expect(await causesOf(corpus, (defined) => defined.filter(({ name }) => !lost.includes(`function ${name}`)))).toEqual([])
    }
  }
})

test('a kind that is never listed is ranked as that, and its findings blame no trait', async () => {
  const file = [...lines(3, 'class A# generic'), 'class B', ...lines(4, 'function f#')]
  const { causes, findings } = await scoreOf([file], (defined) => defined.filter(({ kind }) => kind !== 'class'))
  expect(causes).toEqual([{ metric: 'recall.class', type: 'whole kind', subject: 'class', missed: 4, of: 4, gain: 4 }])
  expect(causeText(causes[0])).toBe('lists no classes')
  expect(findings.map(({ detail, tags, cause }) => [detail, tags, cause])).toEqual(
    Array(4).fill(['the tool lists no classes', undefined, 0]),
  )
  const inventing = (defined) => defined.map((each) => (each.kind === 'class' ? { ...each, name: 'Ghost' } : each))
  expect(await causesOf([file], inventing)).toEqual([])
})
