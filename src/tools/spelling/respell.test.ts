import { expect, test } from 'vitest'
import { respell, respellOwner } from './respell.js'

test.for([
  // The language, the name and owner as a tool writes them, and then as the reference does.
  ['go', '(*List).Init', undefined, 'Init', 'List'],
  ['go', '(List[K, V]).Len', undefined, 'Len', 'List'],
  ['go', '(l *List) Init', undefined, 'Init', 'List'],
  ['cpp', 'geo::Shape::area', 'geo', 'area', 'geo::Shape'],
  ['cpp', 'Box<std::pair<K, V>>::~Box()', undefined, '~Box', 'Box'],
  ['cpp', 'operator ==', 'Box', 'operator==', 'Box'],
  ['cpp', 'Box::operator()(int)', undefined, 'operator()', 'Box'],
  ['cpp', 'Box::operator<=>', undefined, 'operator<=>', 'Box'],
  ['cpp', 'Box::operator std::string', undefined, 'operator std::string', 'Box'],
  ['cpp', 'operator new', 'Box', 'operator new', 'Box'],
  ['c', 'struct point', undefined, 'point', undefined],
  ['c', '(*Callback)', undefined, 'Callback', undefined],
  ['kotlin', '`adds up`', '`-Deprecated`', 'adds up', '-Deprecated'],
  ['swift', 'init(x:y:)', 'Point', 'init', 'Point'],
  ['objc', '-[Cart(Money) add:to:]', undefined, 'add:to:', 'Cart'],
  ['java', 'run(int, java.util.List<T>) : void', 'Job<T>', 'run', 'Job'],
  ['java', '<init>', 'farm.Barn', 'Barn', 'farm.Barn'],
  ['csharp', 'IList.Add', 'Box', 'Add', 'Box'],
  ['csharp', '.ctor', 'Box<T>', 'Box', 'Box'],
  ['elixir', 'Plug.Conn', undefined, 'Conn', 'Plug'],
  ['elixir', 'def halt(conn)', 'Conn', 'halt', 'Conn'],
  ['elixir', 'halted?/1', 'Conn', 'halted?', 'Conn'],
  ['ruby', ':to_path', 'Body', 'to_path', 'Body'],
  ['ruby', 'self.call', 'App', 'call', 'App'],
  ['ruby', 'Rack::Body#[]=', undefined, '[]=', 'Rack::Body'],
  ['lua', 'M.util:run', undefined, 'run', 'M.util'],
  ['php', 'Farm\\Rake::$size', undefined, 'size', 'Farm.Rake'],
  ['rust', '<Version as Display>::fmt', undefined, 'fmt', 'Version'],
  ['rust', 'Take::<T>::limit', undefined, 'limit', 'Take'],
  ['rust', 'vec!', undefined, 'vec', undefined],
  ['javascript', 'View.prototype.render', undefined, 'render', 'View'],
  ['typescript', '(get) size', 'Box', 'size', 'Box'],
  ['typescript', '[Symbol.iterator]', 'Box', '[Symbol.iterator]', 'Box'],
  ['typescript', 'Box.#hide', undefined, '#hide', 'Box'],
  ['python', 'Cart.total(self)', undefined, 'total', 'Cart'],
  ['yaml', 'app.kubernetes.io/name', 'labels', 'app.kubernetes.io/name', 'labels'],
  ['constructor', 'a.b', undefined, 'a.b', undefined],
])('%s: %s of %s', ([language, name, owner, ...expected]) => {
  expect(Object.values(respell(language, name, owner))).toEqual(expected)
})

test.for([
  ['rust', 'Take<T>', 'Take'],
  ['rust', "&'a mut Bytes", 'Bytes'],
  ['rust', 'impl Display for Version', 'Version'],
  ['rust', 'impl<T: Into<u8>> Chain<T, Vec<u8>>', 'Chain'],
  ['rust', 'impl<F: Fn() -> u8> From<F> for crate::buf::Take<F> where F: Send', 'Take'],
  ['rust', 'impl dyn Error + Send', 'Error'],
  ['rust', 'impl Buf for &[u8]', '[u8]'],
  ['rust', '&mut [core::mem::MaybeUninit<u8>]', '[MaybeUninit<u8>]'],
  ['rust', 'MaybeUninit<u8>]', '[MaybeUninit<u8>]'],
  ['rust', 'implicit', 'implicit'],
  ['go', '*List[T]', 'List'],
  ['java', 'A$1', 'A'],
  ['java', 'Map$Entry', 'Map.Entry'],
  ['scala', 'Path$', 'Path'],
  ['kotlin', 'farm.Box.Companion', 'farm.Box'],
  ['kotlin', 'TravelCompanion', 'TravelCompanion'],
  ['ruby', 'Body::<< self', 'Body'],
  ['swift', 'extension Array<Element>', 'Array'],
])('%s: the owner %s is %s', ([language, owner, expected]) => {
  expect(respellOwner(language, owner)).toBe(expected)
})
