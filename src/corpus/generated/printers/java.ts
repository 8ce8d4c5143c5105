import { pascal } from '../names.js'
import { BLOCK_COMMENT, bodyWith, dotted, IF_PARENS, type Printer, when } from '../printer.js'
import { type Callable, classPath, type Import, isMethod, type Module } from '../program.js'

export const java: Printer = {
  style: 'camel',
  has: ['classes', 'nested classes', 'overloads', 'namespaces', 'private', 'unicode'],
  endings: ['$'],
  indent: '    ',
  path: (module) => `src/${[...packageOf(module), pascal(module.name)].join('/')}.java`,
  file: (module, imports) => ({
    head: [`package ${packageOf(module).join('.')};`, ...imports.flatMap((each) => jvmImports(each, 'static ', ';'))],
    wrappers: [[pascal(module.name), [`public class ${pascal(module.name)} {`, '}']]],
  }),
  class: ({ name }) => [`public static class ${name} {`, '}'],
  callable: (callable) => [`${modifiers(callable)} int ${callable.name}(int n${callable.wide ? ', int unused' : ''}) {`, '}'],
  instance: (variable, type) => `${classPath(type).join('.')} ${variable} = new ${classPath(type).join('.')}();`,
  callee: dotted('this', ({ name }) => pascal(name)),
  body: bodyWith('int sum =', IF_PARENS, ';'),
  comment: BLOCK_COMMENT,
  text: { open: 'String note = """', close: '""";' },
}

export function packageOf({ project, folders }: Module): string[] {
  return [project, ...folders]
}

export function modifiers(callable: Callable): string {
  return `${callable.hidden ? 'private' : 'public'}${isMethod(callable) ? '' : ' static'}`
}

/** A class of the importer's own package needs no import. */
export function jvmImports({ module, functions, classes, qualified }: Import, forFunctions = '', end = ''): string[] {
  const holder = [...packageOf(module), pascal(module.name)].join('.')
  return [
    ...when(qualified && module.folders.length > 0, `import ${holder}${end}`),
    ...classes.map((name) => `import ${holder}.${name}${end}`),
    ...functions.map((name) => `import ${forFunctions}${holder}.${name}${end}`),
  ]
}
