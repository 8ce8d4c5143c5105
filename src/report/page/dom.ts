import { number } from '../../model/wording.js'

type Child = Node | string | undefined | false

/** Strings become text, never markup. */
export function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement(tag)
  if (className) made.className = className
  made.append(...children.filter((child): child is Node | string => child !== undefined && child !== false))
  return made
}

export function button(label: string, onClick: () => void): HTMLElement {
  const made = element('button', '', label)
  made.addEventListener('click', onClick)
  return made
}

export function required<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector)
  if (!found) throw new Error(`The page has no ${selector}`)
  return found
}

const PAGE_LENGTH = 100

/** A list that is drawn a page at a time, so that its length costs nothing. Its heading says when it is cut. */
export function pagedList<Item>(title: string, items: readonly Item[], draw: (item: Item) => HTMLElement): HTMLElement {
  const heading = element('h3', '')
  const list = element('ul', '')
  const showMore = () => {
    list.append(...items.slice(list.children.length, list.children.length + PAGE_LENGTH).map(draw))
    const shown = list.children.length
    more.hidden = shown === items.length
    heading.textContent = more.hidden ? title : `${title} (the first ${number(shown)} of ${number(items.length)} rows)`
  }
  const more = button('Show more', showMore)
  showMore()
  return element('div', 'list', heading, items.length > 0 && list, more)
}
