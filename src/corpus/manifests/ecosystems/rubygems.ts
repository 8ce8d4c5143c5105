import type { Project } from '../ecosystem.js'

export const rubygems: Project = {
  files: {
    Gemfile: `source 'https://rubygems.org'

gem 'rake', '13.1.0'
gem 'rack', '~> 2.2', '>= 2.2.4'
gem "nokogiri", "~> 1.15"
gem 'concurrent-ruby', require: 'concurrent'
gem 'zeitwerk', '2.0.0.beta'
# gem 'sidekiq', '7.2.0'

group :test do
  gem 'minitest', '~> 5.20'
end
`,
    'Gemfile.lock': `GEM
  remote: https://rubygems.org/
  specs:
    concurrent-ruby (1.2.2)
    minitest (5.20.0)
    nokogiri (1.15.4-x86_64-linux)
      racc (~> 1.4)
    racc (1.7.3)
    rack (2.2.8.1)
    rake (13.1.0)
    zeitwerk (2.0.0.beta)

PLATFORMS
  x86_64-linux

DEPENDENCIES
  concurrent-ruby
  minitest (~> 5.20)
  nokogiri (~> 1.15)
  rack (~> 2.2, >= 2.2.4)
  rake (= 13.1.0)
  zeitwerk (= 2.0.0.beta)

BUNDLED WITH
   2.4.22
`,
  },
  required: [
    { name: 'rake', version: '13.1.0' },
    { name: 'rack', version: '2.2.8.1', trap: 'four-part version' },
    { name: 'nokogiri', version: '1.15.4', trap: 'platform suffix' },
    { name: 'concurrent-ruby', version: '1.2.2', trap: 'version only in the lockfile' },
    { name: 'zeitwerk', version: '2.0.0.beta', trap: 'prerelease' },
  ],
  optional: [
    { name: 'racc', version: '1.7.3' },
    { name: 'minitest', version: '5.20.0' },
  ],
  neutral: ['bundler', 'ruby'],
}
