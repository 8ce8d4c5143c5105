import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

/** Windows has no process groups, and a program that npm installed is always a grandchild, behind its `.cmd`. */
export function killTree(pid: number): void {
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
}
