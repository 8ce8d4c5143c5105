// The cost of the truth in Rust, Dart and Swift, against the compiler's own check of the same code and against ten times the code.
// It needs Linux, the three toolchains and GitHub. Run it after a build: node bench/binders.mjs [language…]
import { strictEqual } from 'node:assert'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execaSync } from 'execa'
import glob from 'fast-glob'
import { git } from '../build/corpus/git.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'

const TARGET = { ofCheck: 2, atTenTimes: 12 }
const TICKS_A_SECOND = 100

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const context = quietContext({ root: here('..'), cacheDir: here('../node_modules/.cache/vitest-recall'), profile: 'full' })
const scratch = temporaryFolder()

// `parts` are what a copy has of the repository. `check` runs in the folder of one copy.
const LANGUAGES = {
  rust: {
    repository: ['tokio-rs/bytes', 'd5c8ad3227afe459c09f1d0d85455abf00f0381a'],
    parts: { src: 'src' },
    manifest: (name) => ['Cargo.toml', `[package]\nname = "${name}"\nedition = "2021"\n[features]\nstd = []\n`],
    check: () => ['rustc', 'src/lib.rs', '--test', '--edition=2021', '--cfg=feature="std"', '--emit=metadata', '-Awarnings'],
  },
  dart: {
    repository: ['dart-lang/http', 'a0d49cb2f80eae038c835394014aadcae8a95c8b'],
    parts: { 'pkgs/http2/lib': 'lib' },
    manifest: (name) => ['pubspec.yaml', `name: ${name}\n`],
    check: () => ['dart', '--suppress-analytics', 'analyze', '--no-fatal-warnings', `--cache=${join(scratch.path, 'dart')}`],
  },
  swift: {
    repository: ['Alamofire/Alamofire', '7595cbcf59809f9977c5f6378500de2ad73b7ddb'],
    parts: { Source: 'Source' },
    check: (cwd) => [
      ...['swiftc', '-typecheck', '-wmo', '-suppress-warnings', '-module-cache-path', join(scratch.path, 'swift')],
      ...glob.sync('**/*.swift', { cwd }),
    ],
    // The system's modules are read, and our helper is built, only once on a machine.
    warmsUp: true,
  },
}

try {
  const asked = process.argv.slice(2)
  for (const language of asked.length > 0 ? asked : Object.keys(LANGUAGES)) await measure(language, LANGUAGES[language])
} finally {
  scratch.remove()
}

async function measure(language, { repository: [name, commit], parts, manifest, check, warmsUp }) {
  const source = await git(`https://github.com/${name}`, { commit }).locate(context)
  const [once, tenTimes] = [1, 10].map((copies) => {
    const folder = join(scratch.path, `${language}-x${copies}`)
    for (let copy = 0; copy < copies; copy++) {
      for (const [from, to] of Object.entries(parts))
        cpSync(join(source, from), join(folder, `copy${copy}`, to), { recursive: true })
      const [file, text] = manifest?.(`copy${copy}`) ?? []
      if (file) writeFileSync(join(folder, `copy${copy}`, file), text)
    }
    return folder
  })
  const truthOf = (folder) => cpuOf([process.execPath, here('graph/truth.mjs'), folder, language])
  const checkOnce = () => cpuOf(check(join(once, 'copy0')), join(once, 'copy0'))
  if (warmsUp) for (const run of [checkOnce, () => truthOf(once)]) run()
  const [truth, own, large] = [truthOf(once), checkOnce(), truthOf(tenTimes)]
  strictEqual(Number(large.stdout), 10 * Number(truth.stdout))

  console.log(`${language}: ${name}, with ${Number(truth.stdout).toLocaleString('en')} true calls`)
  console.log(`  the compiler's check: ${own.seconds.toFixed(1)} CPU s`)
  console.log(`  the truth:            ${truth.seconds.toFixed(1)} CPU s`)
  console.log(`  ten times the code:   ${large.seconds.toFixed(1)} CPU s`)
  report('the truth takes', truth.seconds / own.seconds, "the check's time", TARGET.ofCheck)
  report('ten times the code takes', large.seconds / truth.seconds, 'the time', TARGET.atTenTimes)
}

/** The CPU time of a program and of all that it starts. */
function cpuOf([command, ...args], cwd) {
  const childTicks = () => {
    const fields = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ')
    return Number(fields[13]) + Number(fields[14])
  }
  const before = childTicks()
  const { stdout } = execaSync(command, args, { cwd, stderr: 'inherit' })
  return { stdout, seconds: (childTicks() - before) / TICKS_A_SECOND }
}

function report(subject, ratio, of, target) {
  const isMet = ratio <= target
  console.log(`  ${subject} ${ratio.toFixed(2)} x ${of} (target: at most ${target}): ${isMet ? 'met' : 'MISSED'}`)
  if (!isMet) process.exitCode = 1
}
