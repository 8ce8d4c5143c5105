import { number } from '../../model/wording.js'
import { element } from './dom.js'
import { currentRoute, replaceRoute } from './route.js'

const PAGE_LENGTH = 100

/** A list that is drawn a page at a time, so that its length costs nothing. The address keeps how far it is drawn, under `key`. */
export function pagedList<Item>(
  key: 'rows' | 'files',
  title: string,
  items: readonly Item[],
  draw: (item: Item) => HTMLElement,
): HTMLElement {
  const heading = element('h3', '')
  const list = element('ul', '')
  const more = element('button', '', 'Show more')
  const drawUpTo = (length: number) => {
    for (const item of items.slice(list.children.length, length)) list.append(draw(item))
    const shown = list.children.length
    more.hidden = shown === items.length
    heading.textContent = more.hidden ? title : `${title} (the first ${number(shown)} of ${number(items.length)} rows)`
  }
  more.addEventListener('click', () => {
    const firstNew = list.children.length
    drawUpTo(firstNew + PAGE_LENGTH)
    replaceRoute({ ...currentRoute(), [key]: String(list.children.length) })
    list.children[firstNew]?.querySelector('a')?.focus()
  })
  drawUpTo(Math.max(PAGE_LENGTH, Number(currentRoute()[key]) || 0))
  return element('div', 'list', heading, items.length > 0 && list, more)
}
