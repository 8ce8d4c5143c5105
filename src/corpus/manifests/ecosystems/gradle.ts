import type { Project } from '../ecosystem.js'

export const gradle: Project = {
  files: {
    'settings.gradle': "rootProject.name = 'sample-gradle'\n",
    'build.gradle': `plugins {
    id 'java'
}

def codecVersion = '1.16.0'

repositories {
    mavenCentral()
}

dependencyLocking {
    lockAllConfigurations()
}

dependencies {
    implementation 'org.slf4j:slf4j-api:2.0.9'
    implementation group: 'joda-time', name: 'joda-time', version: '2.12.5'
    implementation "commons-codec:commons-codec:\${codecVersion}"
    implementation('org.jsoup:jsoup:1.16.+')
    runtimeOnly 'org.xerial.snappy:snappy-java:1.1.10.5'
    // implementation 'commons-collections:commons-collections:3.2.1'
    testImplementation 'org.opentest4j:opentest4j:1.3.0'
}
`,
    'gradle.lockfile': `# This is a Gradle generated file for dependency locking.
commons-codec:commons-codec:1.16.0=compileClasspath,runtimeClasspath
joda-time:joda-time:2.12.5=compileClasspath,runtimeClasspath
org.jsoup:jsoup:1.16.2=compileClasspath,runtimeClasspath
org.opentest4j:opentest4j:1.3.0=testCompileClasspath,testRuntimeClasspath
org.slf4j:slf4j-api:2.0.9=compileClasspath,runtimeClasspath
org.xerial.snappy:snappy-java:1.1.10.5=runtimeClasspath
empty=annotationProcessor
`,
  },
  required: [
    { name: 'org.slf4j:slf4j-api', version: '2.0.9' },
    { name: 'joda-time:joda-time', version: '2.12.5', written: 'joda-time', trap: 'map notation' },
    { name: 'commons-codec:commons-codec', version: '1.16.0', trap: 'version in a variable' },
    { name: 'org.jsoup:jsoup', version: '1.16.2', trap: 'locked range' },
    { name: 'org.xerial.snappy:snappy-java', version: '1.1.10.5', trap: 'four-part version' },
  ],
  optional: [{ name: 'org.opentest4j:opentest4j', version: '1.3.0' }],
  neutral: ['sample-gradle'],
}
