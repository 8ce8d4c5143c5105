export { command } from './tools/command/population.js'
export { ctags } from './tools/ctags/population.js'
export { lspSymbols } from './tools/lsp/symbols.js'
export { treeSitterTags } from './tools/tree-sitter/population.js'
