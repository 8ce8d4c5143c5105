import { isAbsent, isRatio, type Metric, type Ratio, type Value } from '../../model/metric.js'
import { number } from '../../model/wording.js'

/** No rounding turns a miss into 100.0%, or a find into 0.0%. */
export function percent({ count, of }: Ratio, decimals = 1): string {
  const step = 10 ** -decimals
  const share = (100 * count) / of
  return `${(count === 0 || count === of ? share : Math.min(100 - step, Math.max(step, share))).toFixed(decimals)}%`
}

export function fraction({ count, of }: Ratio): string {
  return `${number(count)}/${number(of)}`
}

export function figure(metric: Metric): string {
  if (isAbsent(metric)) return `absent: ${metric.absent}`
  if (isRatio(metric)) return `${percent(metric)} (${fraction(metric)})`
  return 'count' in metric ? number(metric.count) : quantity(metric)
}

function quantity({ value, unit, verdict }: Value): string {
  const shown = Number.isInteger(value) ? value : Number(value.toFixed(Math.abs(value) < 1 ? 3 : Math.abs(value) < 100 ? 1 : 0))
  return `${number(shown)} ${unit}${verdict ? `, ${verdict}` : ''}`
}

export function signed(value: number, decimals = 0): string {
  const size = Math.abs(value).toFixed(decimals)
  return `${value < 0 ? '-' : '+'}${Number(size) === 0 && value !== 0 ? `<${(10 ** -decimals).toFixed(decimals)}` : size}`
}
