import { json, type Project } from '../ecosystem.js'

const direct = (requested: string, resolved: string) => ({ type: 'Direct', requested, resolved })

export const nuget: Project = {
  files: {
    'Sample.csproj': `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net8.0</TargetFramework>
    <RestorePackagesWithLockFile>true</RestorePackagesWithLockFile>
    <MapperVersion>2.1.24</MapperVersion>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Newtonsoft.Json" Version="13.0.3" />
    <PackageReference Include="AWSSDK.Core" Version="3.7.300.12" />
    <PackageReference Include="Serilog">
      <Version>3.1.1</Version>
    </PackageReference>
    <PackageReference Include="Dapper" Version="$(MapperVersion)" />
    <PackageReference Include="Polly" Version="8.*" />
    <PackageReference Version="[2.14.1, 3.0.0)" Include="Humanizer.Core" />
    <!-- <PackageReference Include="log4net" Version="2.0.15" /> -->
    <PackageReference Include="Nerdbank.GitVersioning" Version="3.6.133" PrivateAssets="all" />
  </ItemGroup>
</Project>
`,
    'packages.lock.json': json({
      version: 1,
      dependencies: {
        'net8.0': {
          'AWSSDK.Core': direct('[3.7.300.12, )', '3.7.300.12'),
          Dapper: direct('[2.1.24, )', '2.1.24'),
          'Humanizer.Core': direct('[2.14.1, 3.0.0)', '2.14.1'),
          'Nerdbank.GitVersioning': direct('[3.6.133, )', '3.6.133'),
          'Newtonsoft.Json': direct('[13.0.3, )', '13.0.3'),
          Polly: { ...direct('[8.*, )', '8.2.0'), dependencies: { 'Polly.Core': '8.2.0' } },
          Serilog: direct('[3.1.1, )', '3.1.1'),
          'Polly.Core': { type: 'Transitive', resolved: '8.2.0' },
        },
      },
    }),
  },
  required: [
    { name: 'Newtonsoft.Json', version: '13.0.3' },
    { name: 'AWSSDK.Core', version: '3.7.300.12', trap: 'four-part version' },
    { name: 'Serilog', version: '3.1.1', trap: 'version in an element' },
    { name: 'Dapper', version: '2.1.24', trap: 'version in a variable' },
    { name: 'Polly', version: '8.2.0', trap: 'locked range' },
    { name: 'Humanizer.Core', version: '2.14.1', trap: 'locked range' },
  ],
  optional: [
    { name: 'Polly.Core', version: '8.2.0' },
    { name: 'Nerdbank.GitVersioning', version: '3.6.133' },
  ],
  neutral: ['Sample', 'Microsoft.NET.Sdk', 'Microsoft.NETCore.App'],
}
