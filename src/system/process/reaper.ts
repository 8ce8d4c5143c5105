// A process that ends a worker thread's process groups once the thread is gone, however it went.
// Each line of its input lists the groups that are running. The input closes with the thread.
import { linesOf } from '../files/lines.js'

let groups: number[] = []
for await (const line of linesOf(process.stdin)) groups = JSON.parse(line) as number[]

for (const group of groups) {
  try {
    process.kill(-group, 'SIGKILL')
  } catch {
    // It has gone already.
  }
}
