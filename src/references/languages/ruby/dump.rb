# Lists what Ruby's own parser says each file defines. Ruby 2.6 or later; the code is parsed, never run.
require "json"
require_relative "parser"
require_relative "signature"

Place = Struct.new(:owners, :local, :conditional, :singleton, :block, :foreign, :section, :visibility) do
  def with(changes)
    dup.tap { |place| changes.each { |key, value| place[key] = value } }
  end
end

CONDITIONAL = %i[if unless if_mod unless_mod ifop case while until while_mod until_mod for begin rescue rescue_mod].freeze
BLOCKS = %i[do_block brace_block lambda].freeze
# The suffixes of the methods that a call makes of each name. Only the `attr` family takes more than one name.
MAKERS = {
  "attr" => [""], "attr_reader" => [""], "attr_writer" => ["="], "attr_accessor" => ["", "="],
  "alias_method" => [""], "define_method" => [""], "define_singleton_method" => [""]
}.freeze
CLASS_MAKERS = %w[Class.new Struct.new Data.define].freeze
VARIABLES = %i[@const @cvar @ivar @gvar @ident].freeze
EVALS = %w[eval class_eval module_eval instance_eval].freeze

def parsed(tree)
  found = []
  unread = []
  # An explicit stack, since trees nest deeper than Ruby recurses.
  stack = [[tree, Place.new([], false, false, false, false, false)]]
  until stack.empty?
    node, place = stack.pop
    inner = visit(node, place, found)
    unread.concat(evaluated_lines(node))
    node.reverse_each { |child| stack << [child, inner] if child.is_a?(Array) }
  end
  unread.empty? ? found : { definitions: found, unread: unread }
end

# The first and last line of a string that a call such as `class_eval` runs as code, in a list.
def evaluated_lines(node)
  callee, args =
    case node[0]
    when :command then node[1, 2]
    when :command_call then node[3, 2]
    when :method_add_arg then [node[1].last, node[2]]
    end
  return [] unless callee.is_a?(Array) && EVALS.include?(callee[1])

  args = args[1] while args && %i[arg_paren args_add_block].include?(args[0])
  code = Array(args).first
  return [] unless code.is_a?(Array) && code[0] == :string_literal

  texts = code[1].drop(1).select { |part| part[0] == :@tstring_content }
  return [] if texts.empty?

  [[texts.first[2][0], texts.last[2][0] + texts.last[1].b.chomp.count("\n")]]
end

# Records the node if it is a definition, and returns the place of its children.
def visit(node, place, found)
  type = node[0]
  return place unless type.is_a?(Symbol)

  case type
  when :class, :module
    path = const_path(node[1])
    tags = path.size > 1 ? ["qualified name"] : []
    found << describe(path.last, type, node[1].last[2][0], place, path[0...-1], tags).merge(endLine: node.last)
    place.with(owners: place.owners + [path], singleton: false, foreign: false, section: Section.new("public", []))
  when :def, :defs
    token, params = type == :def ? node[1, 2] : node[3, 2]
    line = token[2][0]
    name = token[1].sub(/\A([!~])@\z/, '\1') # Ruby itself names these without the @.
    tags = []
    tags << "singleton" if place.singleton || type == :defs
    tags << "operator" if %i[@op @backtick].include?(token[0])
    tags << "multi-line signature" if signature_end(params) > line
    own = type == :defs && !self?(node[1]) ? place.with(foreign: true) : place
    method = describe(name, :method, line, own, [], tags).merge(endLine: node.last, parameters: parameters(params))
    found << with_visibility(method, own, type == :defs)
    place.with(local: true)
  when :alias, :command, :method_add_arg, :vcall
    made_methods(node).each do |name, line, extent, tag|
      found << describe(name, :method, line, place, [], [*tag]).merge(extent, debatable: true, also: :assigned)
    end
    callee, args = plain_call(node)
    callee ? set_visibility(callee[1], args, place) : place
  when :assign, :opassign, :massign
    targets(node).each { |target| found.concat(variable(target, node, place)) }
    place
  when :sclass
    # Some tools list `class << Logger` as that class.
    name = const_path(node[1]).last
    found << describe(name, :class, node[1].last[2][0], place, [], []).merge(debatable: true) if name
    place.with(singleton: true, foreign: place.foreign || !self?(node[1]), section: Section.new("public", []))
  when *CONDITIONAL then place.with(conditional: true)
  when *BLOCKS then place.with(conditional: true, block: true, foreign: true)
  else place
  end
end

def describe(name, kind, line, place, qualifiers, tags)
  tags << "in a block" if place.block
  owners = place.owners.flatten + qualifiers
  {
    name: name, kind: kind, line: line, depth: place.owners.size, tags: tags,
    owner: (owners.join(".") unless owners.empty?), local: place.local || nil, conditional: place.conditional || nil,
    anyOwner: (true if place.foreign && kind == :method)
  }.compact
end

def self?(node)
  node[0] == :var_ref && node[1][1] == "self"
end

# The name, line, extent and tag of each method that `alias`, or a call with no receiver, makes of a literal.
def made_methods(node)
  return [literal(node[1])].compact.map { |name, line| [name, line, { endLine: node.last }, "alias"] } if node[0] == :alias

  callee, args = plain_call(node)
  return [] unless callee && MAKERS.key?(callee[1])

  attribute = callee[1].start_with?("attr")
  names = (attribute ? args : args.first(1)).map { |arg| literal(arg) }.compact
  names.flat_map do |name, line|
    extent = { headerLine: (callee[2][0] if callee[2][0] < line), endLine: attribute ? line : node.last }.compact
    MAKERS[callee[1]].map { |suffix| [name + suffix, line, extent, ("attribute" if attribute)] }
  end
end

# The name and the arguments of a call with no receiver. A splat stands as one `nil`.
def plain_call(node)
  callee = node[0] == :method_add_arg ? node[1][0] == :fcall && node[1][1] : node[0] != :alias && node[1]
  args = node[2]
  args = args[1] while args && %i[arg_paren args_add_block].include?(args[0])
  [callee, args && args[0] == :args_add_star ? [*args[1], nil] : Array(args)] if callee
end

# `a += 1` needs a variable that exists, and `a ||= 1` does not.
def targets(node)
  return node[1].grep(Array) if node[0] == :massign

  node[0] == :assign || node[2][1] == "||=" ? [node[1]] : []
end

# The constant or the variable that an assignment defines, in a list. A method's local variable is none.
def variable(target, assignment, place)
  return [] unless %i[var_field const_path_field top_const_field].include?(target[0])

  type, name, (line,) = target.last
  return [] unless VARIABLES.include?(type) && !(type == :@ident && place.local)

  qualifiers = target[0] == :const_path_field ? const_path(target[1]) : []
  place = place.with(owners: []) if type == :@gvar || target[0] == :top_const_field
  kind = type == :@ident || place.owners.empty? && qualifiers.empty? ? :variable : :field
  # An instance variable has no declaration: any method may set it. A local one is seen nowhere else.
  counted = %i[@ivar @ident].include?(type) ? { debatable: true } : { also: kind }
  value, end_line = assignment.last(2)
  tags = [*held_type(value), ("constant" if type == :@const), ("destructured" if assignment[0] == :massign)].compact
  [describe(name, kind, line, place, qualifiers, tags).merge(counted, endLine: end_line)]
end

# The tags of a constant whose value is made by `Struct.new(…)` or its like.
def held_type(value)
  value = value[1] while %i[method_add_block method_add_arg].include?(value[0])
  return [] unless %i[call command_call].include?(value[0]) && value[3].is_a?(Array)

  call = [*const_path(value[1]), value[3][1]].join(".")
  return ["holds a class"] if CLASS_MAKERS.include?(call)

  call == "Module.new" ? ["holds a module"] : []
end

def literal(node)
  return unless node.is_a?(Array) && %i[symbol_literal dyna_symbol string_literal].include?(node[0])

  parts = %i[symbol string_content].include?(node[1][0]) ? node[1].drop(1) : [node[1]]
  [parts[0][1], parts[0][2][0]] if parts.size == 1 && parts[0][0].to_s.start_with?("@")
end

def const_path(node)
  case node[0]
  when :const_path_ref then const_path(node[1]) + [node[2][1]]
  when :const_ref, :top_const_ref, :var_ref then node[1][0] == :@const ? [node[1][1]] : []
  else []
  end
end

def signature_end(node)
  return 0 unless node.is_a?(Array)
  return node[2] if node[0] == :paren
  return node[2][0] if node[0].is_a?(Symbol) && node[0].to_s.start_with?("@")

  node.map { |child| signature_end(child) }.max || 0
end

def dump(path)
  # Explicit UTF-8: under LANG=C, Ruby 2 reads files as US-ASCII and rejects those that are not.
  parser = Parser.new(File.binread(path).delete_prefix("\xEF\xBB\xBF".b).force_encoding("UTF-8"))
  tree = parser.parse
  JSON.generate(parser.error? ? { error: (parser.first_error || "syntax error").scrub } : parsed(tree))
rescue SystemCallError => e
  JSON.generate(error: e.message.scrub, reason: "unreadable")
rescue ArgumentError => e # An unknown encoding in a magic comment.
  JSON.generate(error: e.message.scrub)
rescue StandardError, SystemStackError => e
  JSON.generate(error: "#{e.class}: #{e.message}".scrub, reason: "parser crashed")
end

$stdout.binmode.sync = true
$stdin.binmode.read.force_encoding("UTF-8").split("\0").each { |path| $stdout.write(dump(path), "\n") }
