import { conformance } from '../../../../test/support/conformance.js'
import { terraform } from './reference.js'

conformance('Terraform', terraform(), {
  fixture: 'terraform/every_kind.tf',
  expected: [
    '- provider aws',
    '- provider aws',
    '- variable größe',
    '- local arn',
    '- local text',
    '- resource aws_s3_bucket > this',
    '- resource aws_iam_role > this',
    '- data aws_region > current',
    '- ephemeral random_password > db',
    '- module vpc',
    '- output id',
    '- check health',
    '- data http > ping',
  ],
  broken: 'resource "a" "b" {\n',
  version: /^0\.21\./,
  missing: { peer: 'hcl2json' },
  more: { 'one-label.tf': { source: 'resource "a" {}\n', expected: 'rejected' } },
})
