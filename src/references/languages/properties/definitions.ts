import type * as PropertiesFile from 'properties-file/parser'
import { messageOf } from '../../../model/errors.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

export function propertiesParser({ Properties }: typeof PropertiesFile): InProcess['parse'] {
  return ({ source }) => {
    try {
      return new Properties(source)
        .getProperties()
        .filter(({ key }) => key)
        .map(({ key, escapedKey, separatorChar, startingLineNumber, endingLineNumber }) => ({
          name: key,
          kind: 'key',
          line: startingLineNumber,
          endLine: endingLineNumber,
          tags: tagsOf({ escaped: key !== escapedKey, 'no = or :': !separatorChar }),
        }))
    } catch (error) {
      // A bad \u escape is the format's one error, and it has no type of its own.
      if (!/malformed/i.test(messageOf(error))) throw error
      return { error: messageOf(error) }
    }
  }
}
