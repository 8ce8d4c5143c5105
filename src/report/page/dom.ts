type Child = Node | string | undefined | false

/** Strings become text, never markup. */
export function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement(tag)
  if (className) made.className = className
  made.append(...children.filter((child): child is Node | string => child !== undefined && child !== false))
  return made
}

export function required<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector)
  if (!found) throw new Error(`The page has no ${selector}`)
  return found
}
