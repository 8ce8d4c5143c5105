import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'

/** Windows has no process groups, and a program that npm installed is always a grandchild, behind its `.cmd`. */
export function killTree(pid: number): void {
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
}

/** Whether Windows finds a command. One that it does not is handed to cmd.exe, which exits with 1 as a failing tool would. */
export function isFoundByWindows(command: string, cwd: string, env: Record<string, string | undefined>): boolean {
  const list = (name: string) =>
    Object.entries(env)
      .findLast(([key]) => key.toUpperCase() === name)?.[1]
      ?.split(';')
  const folders = ['.', ...(basename(command) === command ? (list('PATH') ?? []) : [])]
  const extensions = ['', ...(list('PATHEXT') ?? ['.COM', '.EXE', '.BAT', '.CMD'])]
  return folders.some((folder) =>
    extensions.some((extension) => existsSync(resolve(cwd, folder.replaceAll('"', ''), command + extension))),
  )
}
