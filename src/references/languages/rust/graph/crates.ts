import { basename, dirname, join, relative } from 'node:path'
import { z } from 'zod'
import { RecallError } from '../../../../model/errors.js'
import { own } from '../../../../model/order.js'
import { validate } from '../../../../model/validate.js'
import { run } from '../../../../system/process/run.js'
import type { BindJob } from '../../../graph/contract.js'
import type { Copy } from '../../../graph/copy.js'

/** rustup must download no toolchain, and cargo no crate. */
export const ENV = { RUSTUP_AUTO_INSTALL: '0', CARGO_NET_OFFLINE: 'true' }

export const STANDARD_CRATES = ['core', 'alloc', 'std']

/** So that the truth is the same on every machine. */
const TARGET = 'x86_64-unknown-linux-gnu'
const LIBRARY_KINDS = ['lib', 'rlib', 'dylib', 'cdylib', 'staticlib', 'proc-macro']

/** A crate as a `rust-project.json` has it. That format cannot name a build script, and we name no macro library in it. */
export interface Crate {
  display_name?: string
  root_module: string
  edition: string
  /** By their place in the list of crates. */
  deps: { crate: number; name: string }[]
  cfg?: string[]
  target: string
  source?: { include_dirs: string[]; exclude_dirs: string[] }
}

const packageSchema = z.object({
  manifest_path: z.string(),
  features: z.record(z.string(), z.array(z.string())),
  dependencies: z.array(
    z.object({
      name: z.string(),
      kind: z.string().nullable(),
      optional: z.boolean(),
      rename: z.string().nullable(),
      path: z.string().optional(),
    }),
  ),
  targets: z.array(z.object({ kind: z.array(z.string()), name: z.string(), src_path: z.string(), edition: z.string() })),
})

type Package = z.infer<typeof packageSchema>

export function standardCrates(library: string): Crate[] {
  return STANDARD_CRATES.map((name, at) => ({
    display_name: name,
    root_module: join(library, name, 'src', 'lib.rs'),
    edition: '2024',
    deps: STANDARD_CRATES.slice(0, at).map((name, crate) => ({ crate, name })),
    target: TARGET,
  }))
}

/** The crates of the copy, as their tests see them. Where no manifest speaks, each `lib.rs` and `main.rs` starts one. */
export async function findCrates({ root, files, others }: BindJob, copy: Copy, extra: string): Promise<Crate[]> {
  const manifests = new Set(others.filter((file) => basename(file) === 'Cargo.toml'))
  const manifestAbove = (path: string): string | undefined => {
    const manifest = join(dirname(path), 'Cargo.toml')
    if (manifests.has(manifest)) return manifest
    return dirname(path) === root ? undefined : manifestAbove(dirname(path))
  }
  const packages = new Map<string, Package>()
  const wanted = new Set(files.flatMap((file) => manifestAbove(file) ?? []))
  for (const manifest of wanted) {
    if (packages.has(copy.pathOf(manifest))) continue
    for (const each of await readManifest(manifest, root, copy)) {
      packages.set(each.manifest_path, each)
      const needed = each.dependencies.flatMap(({ path }) => (path ? copy.original(join(path, 'Cargo.toml')) : []))
      for (const other of needed) if (manifests.has(other)) wanted.add(other)
    }
  }
  const loose = [...files, ...others].filter((file) => ['lib.rs', 'main.rs'].includes(basename(file)) && !manifestAbove(file))
  const crates = [
    ...cratesOf([...packages.values()]),
    ...[...loose, extra].map((file) => ({ root_module: copy.pathOf(file), edition: '2021', deps: [], cfg: ['test'] })),
  ]
  return crates.map((crate) => ({ ...crate, target: TARGET, source: { include_dirs: [copy.root], exclude_dirs: [] } }))
}

// Without dependencies, cargo only reads. The copy has no `.cargo/config.toml`.
async function readManifest(manifest: string, root: string, copy: Copy): Promise<Package[]> {
  const args = ['metadata', '--no-deps', '--format-version=1', '--color=never', '--manifest-path', copy.pathOf(manifest)]
  const { stdout, stderr, exitCode } = await run('cargo', args, {
    cwd: copy.scratch,
    env: ENV,
    signal: copy.signal,
    reject: false,
  })
  if (exitCode !== 0) {
    throw new RecallError(
      `cargo cannot read ${relative(root, manifest)}:\n${stderr.replaceAll(copy.root, '.').trim()}\n` +
        "If it belongs to a workspace, point the source at the workspace's root and narrow it with `include`. Else add its folder to `exclude`.",
    )
  }
  return validate(z.object({ packages: z.array(packageSchema) }), JSON.parse(stdout), 'The output of cargo metadata').packages
}

function cratesOf(packages: Package[]): Omit<Crate, 'target'>[] {
  const targets = packages.flatMap((owner) =>
    owner.targets.map((target) => ({ ...target, owner, isLibrary: target.kind.some((kind) => LIBRARY_KINDS.includes(kind)) })),
  )
  const libraries = new Map(
    targets.flatMap(({ owner, name, isLibrary }, crate) => (isLibrary ? [[dirname(owner.manifest_path), { crate, name }]] : [])),
  )
  const dependOn = (folder: string | undefined, rename?: string | null) => {
    const library = libraries.get(folder ?? '')
    return library ? [{ crate: library.crate, name: (rename ?? library.name).replaceAll('-', '_') }] : []
  }
  return targets.map(({ owner, src_path, edition, isLibrary }) => {
    // What a library's tests need may need the library in turn, and crates must form no circle.
    const needed = owner.dependencies.filter(({ kind }) => !isLibrary || kind === null)
    const itself = isLibrary ? [] : dependOn(dirname(owner.manifest_path))
    return {
      root_module: src_path,
      edition,
      deps: [...itself, ...needed.flatMap(({ path, rename }) => dependOn(path, rename))],
      cfg: ['test', ...featuresOf(owner).map((feature) => `feature="${feature}"`)],
    }
  })
}

// The default ones, and all that bring in no crate from elsewhere. Such a crate often replaces types of the standard library.
function featuresOf({ features, dependencies }: Package): string[] {
  const absent = new Set(dependencies.flatMap(({ name, rename, optional, path }) => (optional && !path ? (rename ?? name) : [])))
  const withImplied = (feature: string) => {
    const all = new Set([feature])
    for (const each of all) for (const implied of own(features, each) ?? []) all.add(implied)
    return [...all]
  }
  const needsAbsent = (entry: string) => absent.has(entry.replace(/^dep:|\/.*/g, ''))
  const usual = withImplied('default')
  return Object.keys(features).filter((feature) => usual.includes(feature) || !withImplied(feature).some(needsAbsent))
}
