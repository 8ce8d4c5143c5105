export interface Annotation {
  title: string
  message: string
  file?: string | undefined
  line?: number | undefined
}

export function isGithubActions(): boolean {
  return process.env.GITHUB_ACTIONS === 'true'
}

/** A workflow command that shows a failure on the pull request. */
export function annotation({ title, message, file, line }: Annotation): string {
  const data = (text: string) => text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A')
  const property = (text: string) => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C')
  const properties = Object.entries({ file, line, title }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${property(String(value))}`,
  )
  return `::error ${properties.join(',')}::${data(message)}\n`
}
