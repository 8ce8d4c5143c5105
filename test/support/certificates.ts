import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { execa } from 'execa'

/**
 * Global set-up. With NODE_EXTRA_CA_CERTS set, Node 20 reads every certificate as it starts, which more than doubles the
 * cost of that. Of all the processes that the tests start, only npm uses TLS, so it alone is given the same certificates.
 */
export default async function leaveCertificatesToNpm() {
  const extra = process.env.NODE_EXTRA_CA_CERTS
  if (!extra) return
  const folder = mkdtempSync(join(tmpdir(), 'recall certificates '))
  const { stdout: own } = await execa('npm', ['config', 'get', 'cafile'])
  if (own === 'null') {
    process.env.npm_config_cafile = join(folder, 'all.pem')
    writeFileSync(process.env.npm_config_cafile, [...rootCertificates, readFileSync(extra, 'utf8')].join('\n'))
  }
  delete process.env.NODE_EXTRA_CA_CERTS
  return () => rmSync(folder, { recursive: true })
}
