import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { helperFile, probe } from '../../toolchain.js'

const env = {
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  POWERSHELL_DIAGNOSTICS_OPTOUT: '1',
  DOTNET_EnableDiagnostics: '0',
  // Needs no ICU, and gives the same messages everywhere.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
}

/** PowerShell's own parser. */
export function powershell(options: CommandOptions = {}): Reference {
  const { files = ['**/*.{ps1,psm1}'], command: named = 'pwsh' } = commandOptions(options, 'powershell')
  return {
    language: 'powershell',
    files,
    kinds: ['class', 'enum', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    fold: 'case',
    comment: '# %s',
    unfinished: '$total = $first.Add($second,',
    conventions: { blockComment: [/^<#/, /#>/] },
    async load(context) {
      const install = 'install PowerShell 7 or later'
      const { command, version } = await probe(
        { commands: [named], args: ['-Version'], env, version: /^PowerShell (\d\S*)/, range: '>=7', install },
        context,
      )
      const args = ['-NoProfile', '-NonInteractive', '-File', helperFile('powershell/dump.ps1')]
      return {
        name: 'powershell',
        version,
        tier: 'own',
        cacheKey: '',
        batch: { command, args, env, bytesPerProcess: 2 * 1024 * 1024 },
      }
    },
  }
}
