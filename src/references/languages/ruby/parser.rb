require "ripper"

# Ripper's tree says where tokens start and nothing else, so where a node ends is noted while it is built.
class Parser < Ripper::SexpBuilderPP
  BETWEEN_TOKENS = %i[sp ignored_sp nl ignored_nl semicolon comment embdoc embdoc_beg embdoc_end __end__].freeze
  # These nodes get their last line as their last element.
  WITH_END = %i[class module def defs alias command method_add_arg assign opassign massign].freeze

  attr_reader :first_error

  def on_parse_error(message)
    @first_error ||= "line #{lineno}: #{message}"
  end
  alias compile_error on_parse_error

  def on_paren(contents)
    [:paren, contents, lineno]
  end

  # When a node is built, the parser has read at most one token more: a line break, or a token of the same line.
  (SCANNER_EVENTS - BETWEEN_TOKENS - %i[heredoc_beg heredoc_end]).each do |event|
    define_method("on_#{event}") do |token|
      @last_line = lineno
      super(token)
    end
  end

  WITH_END.each { |event| define_method("on_#{event}") { |*parts| super(*parts) << @last_line } }

  # A call ends with its block.
  def on_method_add_block(call, block)
    call[-1] = @last_line if WITH_END.include?(call[0])
    super
  end

  # As in Prism, a heredoc ends where it is opened.
  def on_heredoc_beg(token)
    (@heredoc_lines ||= []) << lineno
    super
  end

  def on_heredoc_end(token)
    @last_line = @heredoc_lines.pop
    super
  end
end
