import { json, type Project } from '../ecosystem.js'

const pin = (identity: string, path: string, version: string) => ({
  identity,
  kind: 'remoteSourceControl',
  location: `https://github.com/${path}`,
  state: { revision: '0'.repeat(40), version },
})

export const swift: Project = {
  files: {
    'Package.swift': `// swift-tools-version:5.9
import PackageDescription

let package = Package(
    name: "SampleSwift",
    dependencies: [
        .package(url: "https://github.com/Alamofire/Alamofire.git", exact: "5.8.1"),
        .package(url: "https://github.com/apple/swift-log", from: "1.4.0"),
        .package(url: "https://github.com/onevcat/Kingfisher.git", .upToNextMajor(from: "7.0.0")),
        .package(url: "https://github.com/groue/GRDB.swift.git", "6.0.0"..<"7.0.0"),
        .package(
            url: "https://github.com/apple/swift-algorithms.git",
            from: "1.2.0"
        ),
        // .package(url: "https://github.com/SnapKit/SnapKit.git", from: "5.6.0"),
    ],
    targets: [.target(name: "SampleSwift")]
)
`,
    'Package.resolved': json({
      pins: [
        pin('alamofire', 'Alamofire/Alamofire.git', '5.8.1'),
        pin('grdb.swift', 'groue/GRDB.swift.git', '6.24.1'),
        pin('kingfisher', 'onevcat/Kingfisher.git', '7.10.1'),
        pin('swift-algorithms', 'apple/swift-algorithms.git', '1.2.0'),
        pin('swift-log', 'apple/swift-log', '1.5.3'),
        pin('swift-numerics', 'apple/swift-numerics.git', '1.0.2'),
      ],
      version: 2,
    }),
  },
  required: [
    { name: 'github.com/Alamofire/Alamofire', version: '5.8.1' },
    { name: 'github.com/apple/swift-log', version: '1.5.3', trap: 'locked range' },
    { name: 'github.com/onevcat/Kingfisher', version: '7.10.1', trap: 'locked range' },
    { name: 'github.com/groue/GRDB.swift', version: '6.24.1', trap: 'dot in the name' },
    { name: 'github.com/apple/swift-algorithms', version: '1.2.0', trap: 'several lines' },
  ],
  optional: [{ name: 'github.com/apple/swift-numerics', version: '1.0.2' }],
  neutral: ['SampleSwift'],
}
