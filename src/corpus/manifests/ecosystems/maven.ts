import type { Project } from '../ecosystem.js'

export const maven: Project = {
  files: {
    'pom.xml': `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>sample-maven</artifactId>
  <version>1.0.0</version>
  <properties>
    <jackson.version>2.13.4.2</jackson.version>
  </properties>
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-lang3</artifactId>
        <version>3.14.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.10.1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>\${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>32.1.3-jre</version>
      <exclusions>
        <exclusion>
          <groupId>com.google.code.findbugs</groupId>
          <artifactId>jsr305</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-common</artifactId>
      <version>4.1.100.Final</version>
      <scope>runtime</scope>
    </dependency>
    <!--
    <dependency>
      <groupId>log4j</groupId>
      <artifactId>log4j</artifactId>
      <version>1.2.17</version>
    </dependency>
    -->
    <dependency>
      <groupId>org.hamcrest</groupId>
      <artifactId>hamcrest</artifactId>
      <version>2.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
`,
  },
  required: [
    { name: 'com.google.code.gson:gson', version: '2.10.1', written: '>gson<' },
    {
      name: 'com.fasterxml.jackson.core:jackson-databind',
      version: '2.13.4.2',
      written: 'jackson-databind',
      trap: 'version in a variable',
    },
    { name: 'org.apache.commons:commons-lang3', version: '3.14.0', written: 'commons-lang3', trap: 'managed version' },
    { name: 'com.google.guava:guava', version: '32.1.3-jre', written: '>guava<', trap: 'version with a qualifier' },
    { name: 'io.netty:netty-common', version: '4.1.100.Final', written: 'netty-common', trap: 'version with a qualifier' },
  ],
  optional: [{ name: 'org.hamcrest:hamcrest', version: '2.2', written: '>hamcrest<' }],
  neutral: [
    'com.example:sample-maven',
    'com.fasterxml.jackson.core:jackson-annotations',
    'com.fasterxml.jackson.core:jackson-core',
    'com.google.errorprone:error_prone_annotations',
    'com.google.guava:failureaccess',
    'com.google.guava:listenablefuture',
    'com.google.j2objc:j2objc-annotations',
    'org.checkerframework:checker-qual',
  ],
}
