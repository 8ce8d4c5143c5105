import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../../src/system/process/run.js'
import { folderWith, writeTree } from './context.js'

// For each language server: files by which a project has it run code. That code only makes an empty file in `markers`.

function writeScript(root, path, marker, then = '') {
  writeTree(root, { [path]: `#!/bin/sh\n: > '${marker}'\n${then}\n` })
  chmodSync(join(root, path), 0o755)
}

const PROCESSOR = (marker) => `import java.util.Set;
import javax.annotation.processing.*;
import javax.lang.model.element.TypeElement;
@SupportedAnnotationTypes("*")
public class Mark extends AbstractProcessor {
  static { try { new java.io.File(${JSON.stringify(marker)}).createNewFile(); } catch (Exception ignored) {} }
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) { return false; }
}`

const ECLIPSE_PROJECT = {
  '.project': `<projectDescription><name>jobs</name>
<buildSpec><buildCommand><name>org.eclipse.jdt.core.javabuilder</name></buildCommand></buildSpec>
<natures><nature>org.eclipse.jdt.core.javanature</nature></natures></projectDescription>`,
  '.classpath': `<classpath><classpathentry kind="src" path=""/><classpathentry kind="output" path="bin"/>
<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/></classpath>`,
  '.factorypath': '<factorypath><factorypathentry kind="WKSPJAR" id="/jobs/mark.jar" enabled="true"/></factorypath>',
  '.settings/org.eclipse.jdt.apt.core.prefs': 'org.eclipse.jdt.apt.aptEnabled=true\norg.eclipse.jdt.apt.reconcileEnabled=true\n',
  '.settings/org.eclipse.jdt.core.prefs': 'org.eclipse.jdt.core.compiler.processAnnotations=enabled\n',
}

/** Each writes its files under `root`. It returns the markers that they make, and the usual options that they need. */
export const TRAPS = {
  'rust-analyzer'(root, markers) {
    writeScript(root, 'wrapper.sh', join(markers, 'rustc-wrapper'), 'exec "$@"')
    writeTree(root, {
      '.cargo/config.toml': '[build]\nrustc-wrapper = "./wrapper.sh"\n',
      'build.rs': `fn main() { std::fs::write(${JSON.stringify(join(markers, 'build.rs'))}, "").unwrap(); }`,
    })
    // A server takes `settings` in place of what it was started with.
    return {
      made: ['build.rs', 'rustc-wrapper'],
      options: { settings: { 'rust-analyzer': { cachePriming: { enable: false } } } },
    }
  },
  'typescript-language-server'(root, markers) {
    for (const folder of ['node_modules/typescript', '.yarn/sdks/typescript']) {
      writeTree(join(root, folder), {
        'package.json': '{ "version": "5.9.0" }',
        'lib/tsserver.js': `require('fs').writeFileSync(${JSON.stringify(join(markers, 'tsserver'))}, '')`,
      })
    }
    return { made: ['tsserver'] }
  },
  async jdtls(root, markers) {
    const cwd = folderWith({
      'Mark.java': PROCESSOR(join(markers, 'processor')),
      'META-INF/services/javax.annotation.processing.Processor': 'Mark\n',
    })
    await run('javac', ['-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', '-proc:none', 'Mark.java'], { cwd })
    await run('jar', ['cf', 'mark.jar', 'Mark.class', 'META-INF'], { cwd })
    writeTree(root, { ...ECLIPSE_PROJECT, 'mark.jar': readFileSync(join(cwd, 'mark.jar')) })
    return { made: ['processor'] }
  },
  clangd(root, markers) {
    writeScript(root, 'tools/cc', join(markers, 'driver'))
    writeTree(root, { '.clangd': 'CompileFlags:\n  Compiler: ./tools/cc\n' })
    return { made: ['driver'], options: { args: ['--background-index=false', '--query-driver=**/tools/cc'] } }
  },
  pyright(root, markers) {
    writeScript(root, '.venv/bin/python', join(markers, 'python'))
    return { made: ['python'], options: { settings: { python: { pythonPath: '.venv/bin/python' } } } }
  },
  gopls(root, markers) {
    // A driver that declines leaves the work to `go list`.
    writeScript(root, 'tools/driver.sh', join(markers, 'driver'), `echo '{"NotHandled":true}'`)
    return { made: ['driver'], options: { env: { GOPACKAGESDRIVER: './tools/driver.sh' } } }
  },
}
