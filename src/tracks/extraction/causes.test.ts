import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseToy, toy } from '../../../test/support/toy.js'
import { rankCauses } from './causes.js'
import { DEFAULT_RULES } from './rules.js'
import { scoreFile } from './score-file.js'

const scoring = { language: toy(), rules: DEFAULT_RULES, skip: {} }
const lines = (count, line) => Array.from({ length: count }, (_, index) => line.replace('#', index))

function causesOf(files, tool) {
  const scores = files
    .map((file) => parseToy(file.join('\n')))
    .map((defined) => scoreFile('a.toy', defined, tool(defined), scoring))
  return rankCauses(scores, scoring)
}

const without = (tag) => (defined) => defined.filter(({ tags }) => !tags.includes(tag))

test('names the trait that the misses share, and not one that only comes with it', () => {
  const file = [
    ...lines(6, 'function a# async decorated'),
    ...lines(2, 'function b# async'),
    ...lines(10, 'function c# decorated'),
  ]
  expect(causesOf([[...file, ...lines(10, 'function d#')]], without('async'))).toEqual([
    { metric: 'recall.function', type: 'syntax', subject: 'async', missed: 8, of: 8, gain: 8 },
  ])
})

test('the gain is what a fix would return if these did as well as the rest', () => {
  // 10 of 10 against 2 of 20: one of the ten would still be missed.
  const file = [...lines(10, 'function a# async'), ...lines(20, 'function b#')]
  const tool = (defined) => without('async')(defined).slice(2)
  expect(causesOf([file], tool)).toMatchObject([{ subject: 'async', missed: 10, gain: 9 }])
})

test('a common trait is no cause of a few stray misses', () => {
  const file = [...lines(150, 'function a# static'), ...lines(50, 'function b#')]
  expect(causesOf([file], (defined) => defined.slice(2))).toEqual([])
})

test('nothing stands out when all is missed, or nothing is', () => {
  const file = [...lines(5, 'function a# async'), ...lines(5, 'function b#')]
  expect([causesOf([file], () => []), causesOf([file], (defined) => defined)]).toEqual([[], []])
})

test('near misses are ranked by how the name changed', () => {
  const file = [...lines(3, 'method A.a#?'), 'method A.b!', 'method A.c', 'method A.lost']
  const tool = (defined) => defined.slice(0, -1).map((each) => ({ ...each, name: each.name.replace(/\W$/, '') }))
  expect(causesOf([file], tool).map(({ type, subject, gain }) => [type, subject, gain])).toEqual([
    ['near miss', 'suffix ? lost', 3],
    ['near miss', 'suffix ! lost', 1],
  ])
})

test('finds a cap for each file, beside another cause', () => {
  const files = [5, 12, 20].map((count) => [...lines(3, 'function a# async'), ...lines(count, 'function b#')])
  expect(causesOf(files, (defined) => without('async')(defined).slice(0, 7))).toMatchObject([
    { type: 'cap', subject: 'file', limit: 7, missed: 18, of: 18 },
    { type: 'syntax', subject: 'async', missed: 9, of: 9 },
  ])
})

test('finds a cap for each owner', () => {
  const files = [[...lines(9, 'method A.a#'), ...lines(8, 'method B.a#'), ...lines(3, 'method C.a#')], lines(2, 'method D.a#')]
  expect(causesOf(files, (defined) => defined.filter(({ name }) => name < 'a4'))).toMatchObject([
    { type: 'cap', subject: 'owner', limit: 4, missed: 9, of: 9 },
  ])
})

test('a full file is not also taken for a full owner', () => {
  const files = [
    ['class A', ...lines(20, 'method A.a#'), ...lines(20, 'function f#')],
    // The tool lists classes first, so the misses here are no tail of the file. They are one of B.
    [...lines(12, 'method B.b#'), 'class B'],
    ...Array(20).fill(['function g', ...lines(3, 'method C.c#')]),
  ]
  const tool = (defined) => defined.toSorted((a, b) => (b.kind === 'class') - (a.kind === 'class')).slice(0, 5)
  expect(new Set(causesOf(files, tool).map(({ subject, limit }) => `${subject} ${limit}`))).toEqual(new Set(['file 5']))
})

test('finds a file in which the tool loses its place', () => {
  const files = [[...lines(4, 'function a#'), ...lines(8, 'function lost#')], lines(30, 'function b#')]
  expect(causesOf(files, (defined) => defined.filter(({ name }) => !name.startsWith('lost')))).toEqual([
    { metric: 'recall.function', type: 'cut off', subject: 'file', missed: 8, of: 8, gain: 8 },
  ])
})

test('misses at the end of a file are no lost place if they share a trait, or a missed owner', () => {
  const sound = [...lines(30, 'function b#'), ...lines(30, 'class B#'), ...lines(30, 'method B0.b#')]
  const withTrait = ['function a', ...lines(8, 'function c# async')]
  expect(causesOf([withTrait, sound], without('async'))).toMatchObject([{ subject: 'async' }])
  const withOwner = ['function a', 'class Lost', ...lines(8, 'method Lost.c#')]
  expect(causesOf([withOwner, sound], (defined) => defined.filter(({ name, owner }) => (owner ?? name) !== 'Lost'))).toEqual([])
})

test('misses at random make no cap and no lost place', () => {
  const draws = fc.sample(fc.noBias(fc.nat(99)), { seed: 4, numRuns: 12_000 })
  const corpus = [3, 8, 15, 22, 30, 40].map((count) => lines(count, 'function a#'))
  for (const rate of [5, 20, 50, 80]) {
    for (let run = 0; run < 25; run++)
      expect(causesOf(corpus, (defined) => defined.filter(() => draws.pop() >= rate))).toEqual([])
  }
})
