import { type GeneratedLanguage, LANGUAGES, TIERS, type Tier } from './languages.js'
import type { Random } from './random.js'

export type NameStyle = 'camel' | 'pascal' | 'snake'

const VERBS = `apply audit build check clamp count drain fetch flush fold gather index
  load merge pack parse probe rank render scale score split store trim`.split(/\s+/)

const ADJECTIVES = 'active broken cached daily empty final frozen latest local nested open pending raw shared stale weekly'.split(
  ' ',
)

const NOUNS = `acorn alder amber anvil aspen badger basalt beacon birch bison bramble canyon cedar cinder clover cobalt comet
  coral cypress delta dune ember falcon fennel fjord garnet ginger glacier harbor hazel heron indigo jasper juniper kelp lagoon
  larch lichen lotus maple marble meadow nectar nickel orchid otter pebble pepper quartz raven saffron sorrel thistle tundra
  walnut willow zephyr`.split(/\s+/)

/** One word that is in every name of a project and of no other, so that names collide only where that is meant. */
export function projectNoun(language: GeneratedLanguage, tier: Tier): string {
  const noun = NOUNS[LANGUAGES.indexOf(language) * TIERS.length + TIERS.indexOf(tier)]
  if (!noun) throw new Error(`NOUNS has no word for ${language}`)
  return noun
}

/** Draws the words of a new name each time. */
export function wordSupply(noun: string, random: Random): () => string[] {
  const supply = random.shuffled(VERBS.flatMap((verb) => ADJECTIVES.map((adjective) => [verb, adjective, noun])))
  return () => {
    const words = supply.pop()
    if (!words) throw new Error('VERBS and ADJECTIVES are too short for this tier')
    return words
  }
}

export function spell(words: readonly string[], style: NameStyle): string {
  if (style === 'snake') return words.join('_')
  return words
    .map((word, index) => (index === 0 && style === 'camel' ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('')
}

/** `amber_store` as `AmberStore`. */
export function pascal(name: string): string {
  return spell(name.split('_'), 'pascal')
}
