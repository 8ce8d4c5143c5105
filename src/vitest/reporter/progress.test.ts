import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { progressIn } from '../worker/progress.js'
import { displayOn } from './progress.js'
import { statusLineOn } from './status-line.js'

test('a log gets one line every ten seconds, for all suites, and none once the work is done', () => {
  vi.useFakeTimers()
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks())
  const folder = folderWith()
  const [display, ruby, go] = [displayOn(folder, undefined), progressIn(folder, 'ruby'), progressIn(folder, 'go')]
  display.start()
  go.say('copying\n::error::lib')
  for (let file = 1; file <= 25; file++) {
    ruby.say(`the tool has read ${file} files`)
    vi.advanceTimersByTime(1000)
    if (file === 15) go.stop()
  }
  ruby.stop()
  vi.advanceTimersByTime(20_000)
  display.stop()
  expect(written.mock.calls.flat()).toEqual([
    '[recall 10s] go: copying\\n::error::lib; ruby: the tool has read 10 files\n',
    '[recall 20s] ruby: the tool has read 20 files\n',
  ])
})

test('on a terminal it is one line, which stays under other output and leaves nothing behind', () => {
  let screen = ''
  const stream = () => ({
    isTTY: true,
    write(text) {
      screen =
        text === '\r\u001b[2K'
          ? screen.replace(/.*$/, '')
          : screen + text.replaceAll('\u001b[?7l', '').replaceAll('\u001b[?7h', '')
    },
  })
  const [stderr, stdout] = [stream(), stream()]
  const line = statusLineOn(stderr, stdout)
  line.show('1 of 2')
  line.show('2 of 2')
  stdout.write('a test passed\n')
  expect(screen).toBe('a test passed\n2 of 2')
  stdout.write('half a ')
  line.show('scoring')
  stderr.write('line\n')
  expect(screen).toBe('a test passed\nhalf a line\nscoring')
  line.show('')
  expect(screen).toBe('a test passed\nhalf a line\n')
})
