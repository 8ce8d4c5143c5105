import { git, npm } from 'vitest-recall'

export const nodeGyp = npm('node-gyp@12.4.0')
export const reactNative = npm('react-native@0.86.3')
export const expoAutolinking = npm('expo-modules-autolinking@59.0.5')

// The corpora of SigMap's own recall page.

export const flask = git('https://github.com/pallets/flask', {
  commit: '2ac89889f4cc330eabd50f295dcef02828522c69',
  include: 'src/flask/**',
})

export const django = git('https://github.com/django/django', {
  commit: 'a461af8',
  include: 'django/{db/models,http,core,forms,utils,contrib/admin}/**',
  exclude: '**/{tests,migrations,locale}/**',
})

export const rails = git('https://github.com/rails/rails', {
  commit: 'f9243afd51d2b964618970139952de9f0abc2c0a',
  include: ['actionpack/lib/**', 'activerecord/lib/active_record/**', 'activesupport/lib/active_support/**'],
})

export const sidekiq = git('https://github.com/sidekiq/sidekiq', {
  commit: '132f982f44a61156fff776209446a6c9e2816080',
  include: 'lib/**',
})
