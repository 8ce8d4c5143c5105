import { expect, test } from 'vitest'
import * as references from '../references.js'
import { identifier } from './identify.js'

const FACTORIES = new Map(Object.entries(references))

/** How the name and owner fit the one definition of a file, on its line. */
function fitOf(language, listed, defined) {
  const [[owner, name], [realOwner, realName]] = [listed, defined].map((text) => `|${text}`.split('|').slice(-2))
  const identify = identifier([{ name: realName, owner: realOwner, line: 1 }], FACTORIES.get(language)?.())
  const { candidates, owner: fit } = identify({ name, owner, line: 1 })
  return candidates.length === 0 ? 'another name' : fit
}

// `owner|name`, as a tool writes them and then as the reference does.
test.for([
  ['any', 'Jar.open', 'Jar|open'],
  ['any', 'Jar::open', 'Jar|open'],
  ['any', 'Rack::Body#[]=', 'Rack.Body|[]='],
  ['any', 'M.util:run', 'M.util|run'],
  ['any', 'Farm\\Rake::$size', 'Farm.Rake|size'],
  ['any', 'Job<T>|run(int, java.util.List<T>) : void', 'Job|run'],
  ['any', 'Point|init(x:y:)', 'Point|init'],
  ['any', 'Conn|halted?/1', 'Plug.Conn|halted?'],
  ['any', 'Body|:to_path', 'Body|to_path'],
  ['any', 'Box|pub async fn size(&self) -> u8', 'Box|size'],
  ['any', 'Box|size: a.Number', 'Box|size'],
  ['any', 'Box|IList.Add', 'Box|Add'],
  ['any', 'Box.#hide', 'Box|#hide'],
  ['any', 'Box|[Symbol.iterator]', 'Box|[Symbol.iterator]'],
  ['any', '`-Deprecated`|`adds up`', '-Deprecated|adds up'],
  ['any', 'labels|app.kubernetes.io/name', 'labels|app.kubernetes.io/name'],
  ['any', 'labels.app.kubernetes.io/name', 'labels|app.kubernetes.io/name'],
  ['any', 'my key|a', 'my key|a'],
  ['any', '(*List).Init', 'List|Init'],
  ['any', '(List[K, V]).Len', 'List|Len'],
  ['any', '*List[T]|Len', 'List|Len'],
  ['any', 'extension Array<Element>|sum', 'Array|sum'],
  ['any', 'NSString (Trim)|trim', 'NSString|trim'],
  ['any', 'geo|geo::Shape::area', 'geo.Shape|area'],
  ['any', 'Box<std::pair<K, V>>::~Box()', 'Box|~Box'],
  ['any', 'Box|operator ==', 'Box|operator=='],
  ['any', 'Box::operator()(int)', 'Box|operator()'],
  ['any', 'Box|inline operator()', 'Box|operator()'],
  ['any', 'A|public static implicit operator List<T>', 'A|operator List<T>'],
  ['any', 'Box::operator<=>', 'Box|operator<=>'],
  ['any', 'Box::operator<(const Box<T> &)', 'Box|operator<'],
  ['any', 'Box::operator std::string', 'Box|operator std::string'],
  ['any', 'A|implicit operator int(A a)', 'A|operator int'],
  ['any', 'A|void (CALL *handler)(int)', 'A|handler'],
  ['any', 'A|Fits<sizeof(T) < 8>', 'A|Fits'],
  ['any', 'Table::__anon1f|x', 'Table|x'],
  ['any', 'pkg.Order.Meta|label', 'Order.Meta|label'],
  ['any', 'Order.Meta|label', 'shop.Order.inner.Meta|label'],
  ['go', 'func (l *List) Init()', 'List|Init'],
  ['cpp', 'Box|[]', 'Box|operator[]'],
  ['objc', '-[Cart(Money) add:to:]', 'Cart|add:to:'],
  ['java', 'farm.Barn|<init>', 'Barn|Barn'],
  ['java', 'Map$Entry|key', 'Map.Entry|key'],
  ['java', 'A$1|run', 'A|run'],
  ['scala', 'Path$|of', 'Path|of'],
  ['kotlin', 'farm.Box.Companion|of', 'Box|of'],
  ['csharp', 'Box<T>|.ctor', 'Box|Box'],
  ['elixir', 'Size, for: Map|def size(map)', 'Size|size'],
  ['ruby', 'App|self.call', 'App|call'],
  ['ruby', 'Body::<< self|size', 'Body|@size'],
  ['rust', '<Version as Display>::fmt', 'Version|fmt'],
  ['rust', 'Take::<T>::limit', 'Take|limit'],
  ['rust', 'm|vec!', 'm|vec'],
  ['rust', "&'a mut Bytes|len", 'Bytes|len'],
  ['rust', 'impl<F: Fn() -> u8> From<F> for crate::buf::Take<F> where F: Send|from', 'Take|from'],
  ['rust', 'impl dyn Error + Send|is', 'Error|is'],
  ['rust', '&mut [core::mem::MaybeUninit<u8>]|put', '[MaybeUninit<u8>]|put'],
  ['javascript', 'View.prototype.render', 'View|render'],
  ['typescript', 'Box|(get) size', 'Box|size'],
  ['php', 'CART|ADD', 'Cart|add'],
  ['python', 'A|ﬁle', 'A|file'],
  ['any', 'A|e\u0301', 'A|é'],
])('%s: %s is %s', ([language, listed, defined]) => {
  expect(fitOf(language, listed, defined)).toBe('right')
})

test.for([
  ['A|run(int) : void', 'A|void', 'another name'],
  ['A|ghost(run)', 'A|run', 'another name'],
  ['A|run.ghost', 'A|run', 'another name'],
  ['A|run_all', 'A|run', 'another name'],
  ['A|save!', 'A|save', 'another name'],
  ['A|hide', 'A|#hide', 'another name'],
  ['A|parse() callback', 'A|parse', 'another name'],
  ['User.Meta|label', 'Order.Meta|label', 'wrong'],
  ['pkg.User.Meta|label', 'pkg.Order.Meta|label', 'wrong'],
  ['Order|label', 'Order.Meta|label', 'wrong'],
  ['TravelCompanion|of', 'Travel|of', 'wrong'],
  ['anonymous|f', 'A|f', 'wrong'],
  ['<anonymous>|f', 'A|f', 'unsaid'],
  ['n::__anon1f|f', 'n.A|f', 'unsaid'],
  ['(unnamed struct at a.c:1:1)|f', 'A|f', 'unsaid'],
  ["app.get('/') callback|f", 'A|f', 'unsaid'],
])('%s, for %s: %s', ([listed, defined, fit]) => {
  expect(fitOf('any', listed, defined)).toBe(fit)
})
