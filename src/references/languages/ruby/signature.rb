# A method's parameters and visibility.

# The methods of one `class`, `module` or `class << self`, and what a `def` there gets now.
Section = Struct.new(:word, :defined)

# What each call makes of the methods that it names. After `module_function` there are two, one of them private.
SETTERS = {
  "public" => "public", "protected" => "protected", "private" => "private", "module_function" => "public or private",
  "public_class_method" => "public", "private_class_method" => "private"
}.freeze
# Ruby makes these private by itself, which the text does not show.
ALWAYS_PRIVATE = %w[initialize initialize_copy initialize_clone initialize_dup respond_to_missing?].freeze

def parameters(node)
  node = node[1] if node[0] == :paren
  return [] unless node

  required, optional, rest, trailing, keywords, other_keywords, block = node.drop(1)
  parts = [*required, *optional&.map(&:first), rest, *trailing, *keywords&.map(&:first), other_keywords, block]
  parts.grep(Array).map { |part| part[0] == :mlhs ? { binds: names_in(part) } : names_in(part).first }.compact
end

def names_in(node)
  return [node[1].chomp(":")] if %i[@ident @label].include?(node[0])

  node.grep(Array).flat_map { |child| names_in(child) }
end

# Adds its visibility to a method's definition, and keeps that for a later `private :name`.
def with_visibility(method, place, on_class)
  return method if place.section.nil? || place.local || place.foreign

  place.section.defined << [method, on_class]
  word = place.visibility || (on_class ? "public" : place.section.word)
  method[:visibility] = !on_class && ALWAYS_PRIVATE.include?(method[:name]) ? "public or private" : word
  method
end

# Applies a call such as `private`, and returns the place of its arguments: in `private def run`, one is a definition.
def set_visibility(callee, args, place)
  word = SETTERS[callee]
  return place if word.nil? || place.section.nil? || place.local || place.foreign

  on_class = callee.end_with?("class_method")
  place.section.word = word if args.empty? && !on_class
  names = args.map { |arg| literal(arg)&.first }
  place.section.defined.each { |method, own| method[:visibility] = word if own == on_class && names.include?(method[:name]) }
  place.with(visibility: word)
end
