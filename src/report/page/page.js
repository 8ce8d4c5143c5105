const search = document.querySelector('input')
const status = document.querySelector('output')
const lists = [...document.querySelectorAll('details.list')].map((element) => ({
  element,
  heading: headingAbove(element),
  wasOpen: element.open,
  items: [...element.querySelectorAll('li')].map((item) => ({ item, text: fold(item.textContent) })),
}))

/** @param {Element | null} element */
function headingAbove(element) {
  return !element || element.matches('h2') ? element : headingAbove(element.previousElementSibling)
}

/** @param {string} text */
function fold(text) {
  return text.normalize('NFC').toLowerCase()
}

search.addEventListener('input', () => {
  const words = fold(search.value).split(/\s+/).filter(Boolean)
  let matches = 0
  for (const { element, wasOpen, items } of lists) {
    let shown = 0
    for (const { item, text } of items) {
      item.hidden = !words.every((word) => text.includes(word))
      if (!item.hidden) shown += 1
    }
    element.hidden = shown === 0 && words.length > 0
    element.open = words.length > 0 ? shown > 0 : wasOpen
    matches += shown
  }
  for (const heading of document.querySelectorAll('h2')) {
    heading.hidden = words.length > 0 && !lists.some((list) => list.heading === heading && !list.element.hidden)
  }
  document.body.classList.toggle('searching', words.length > 0)
  status.textContent = words.length > 0 ? `${matches} found` : ''
})
