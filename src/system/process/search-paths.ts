import { delimiter, join, resolve } from 'node:path'
import { OUTSIDE_HOOKS } from '../git.js'
import { packageFile } from '../paths.js'

type Environment = Record<string, string | undefined>

const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'NODE_PATH', 'RUBYLIB', 'PERL5LIB', 'CLASSPATH']

/**
 * The environment of a program that runs in a copy of a corpus. Interpreters look for code in their working directory,
 * where a corpus's `json.py`, or its own copy of the tool, would be run. These variables send them to the project instead.
 * `own` is what the user gave this program, and stays as it is.
 */
export function guardSearchPaths(copy: { root: string; env: Environment }, projectRoot: string, own?: Environment): Environment {
  const env: Environment = {
    ...OUTSIDE_HOOKS,
    ...copy.env,
    ...searchPathsFrom(projectRoot, { ...process.env, ...copy.env }),
    // R runs the .Rprofile of its working directory, and Windows looks there first for a program.
    R_PROFILE_USER: process.env.R_PROFILE_USER ?? join(projectRoot, '.Rprofile'),
    NoDefaultCurrentDirectoryInExePath: '1',
    ...own,
  }
  return {
    ...env,
    // For the sitecustomize.py there. PYTHONSAFEPATH would hide a script's own siblings too, and needs Python 3.11.
    PYTHONPATH: [packageFile('src/system/process/python'), env.PYTHONPATH].filter(Boolean).join(delimiter),
    RECALL_CORPUS_COPY: copy.root,
    RECALL_PROJECT_ROOT: projectRoot,
  }
}

/** The PATH variable, under the name that it has here, with these folders first. */
export function pathWith(folders: readonly (string | undefined)[]): Record<string, string> {
  const name = Object.keys(process.env).find((each) => each.toUpperCase() === 'PATH') ?? 'PATH'
  return { [name]: [...folders, process.env[name]].filter(Boolean).join(delimiter) }
}

/** The search paths among these variables, with each relative or empty entry starting at `root`. */
export function searchPathsFrom(root: string, env: Environment): Environment {
  const absolute: Environment = {}
  for (const [name, value] of Object.entries(env)) {
    if (!value || !SEARCH_PATHS.includes(name.toUpperCase())) continue
    const folders = value.split(delimiter).map((folder) => (folder.startsWith('"') ? folder : resolve(root, folder)))
    absolute[name] = folders.join(delimiter)
  }
  return absolute
}
