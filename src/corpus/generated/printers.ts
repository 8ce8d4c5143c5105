import type { GeneratedLanguage } from './languages.js'
import type { Printer } from './printer.js'
import { c } from './printers/c.js'
import { cpp } from './printers/cpp.js'
import { csharp } from './printers/csharp.js'
import { dart } from './printers/dart.js'
import { elixir } from './printers/elixir.js'
import { go } from './printers/go.js'
import { java } from './printers/java.js'
import { javascript } from './printers/javascript.js'
import { kotlin } from './printers/kotlin.js'
import { lua } from './printers/lua.js'
import { php } from './printers/php.js'
import { python } from './printers/python.js'
import { ruby } from './printers/ruby.js'
import { rust } from './printers/rust.js'
import { scala } from './printers/scala.js'
import { shell } from './printers/shell.js'
import { swift } from './printers/swift.js'
import { typescript } from './printers/typescript.js'
import { zig } from './printers/zig.js'

export const PRINTERS: Record<GeneratedLanguage, Printer> = {
  c,
  cpp,
  csharp,
  dart,
  elixir,
  go,
  java,
  javascript,
  kotlin,
  lua,
  php,
  python,
  ruby,
  rust,
  scala,
  shell,
  swift,
  typescript,
  zig,
}
