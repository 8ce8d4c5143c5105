import { BLOCK_COMMENT, bodyWith, IF_BARE, type Printer, when } from '../printer.js'
import { isLocal, isMethod, type Module, stepsTo } from '../program.js'

export const rust: Printer = {
  style: 'snake',
  has: ['classes', 'nested functions', 'namespaces', 'private', 'unicode'],
  indent: '    ',
  path: (module) => `src/${stepsTo(module).join('/')}.rs`,
  file: (_, imports) => ({
    head: imports.flatMap(({ module, functions, classes, qualified }) => {
      const path = `crate::${stepsTo(module).join('::')}`
      return [...when(qualified, `use ${path};`), ...[...classes, ...functions].map((name) => `use ${path}::${name};`)]
    }),
  }),
  class: ({ name }) => [`pub struct ${name};\n\nimpl ${name} {`, '}'],
  callable(callable) {
    const visibility = callable.hidden || isLocal(callable) ? '' : 'pub '
    return [`${visibility}fn ${callable.name}(${isMethod(callable) ? '&self, ' : ''}n: i32) -> i32 {`, '}']
  },
  constructsImplicitly: true,
  instance: (variable, { name }) => `let ${variable} = ${name};`,
  callee: ({ name, module }, form, variable) =>
    ({ bare: '', imported: '', qualified: `${module.name}::`, self: 'self.', instance: `${variable}.` })[form] + name,
  body: { ...bodyWith('let mut sum =', IF_BARE, ';'), leaf: (weight) => `n + ${weight}`, finish: 'sum' },
  comment: BLOCK_COMMENT,
  text: { open: 'let _ = r#"', close: '"#;' },
  extras: (modules, project) => ({
    'Cargo.toml': `[package]\nname = "${project}"\nversion = "0.1.0"\nedition = "2021"\n`,
    ...moduleTree(modules),
  }),
}

function moduleTree(modules: Module[]): Record<string, string> {
  const files: Record<string, string> = {}
  for (const steps of modules.map(stepsTo)) {
    for (const [index, step] of steps.entries()) {
      const path = index === 0 ? 'src/lib.rs' : `src/${steps.slice(0, index).join('/')}/mod.rs`
      files[path] = `${files[path] ?? ''}pub mod ${step};\n`
    }
  }
  return files
}
