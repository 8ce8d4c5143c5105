# Lists what Elixir's parser says each file defines. Paths come on stdin, each ended by a NUL.
defmodule Dump do
  @modules %{defmodule: "module", defprotocol: "protocol"}
  @callables %{
    def: {"function", []},
    defp: {"function", ["not public"]},
    defdelegate: {"function", ["delegate"]},
    defmacro: {"macro", []},
    defmacrop: {"macro", ["not public"]},
    defguard: {"macro", ["guard"]},
    defguardp: {"macro", ["guard", "not public"]}
  }
  @top %{owner: [], depth: 0, local: false, conditional: false, tags: [], headerLine: nil}
  # These describe the definition below them.
  @header_attributes [:doc, :spec, :impl, :deprecated]

  @spec main() :: :ok
  def main do
    :ok = :io.setopts(:standard_io, encoding: :latin1)

    for input <- [IO.binread(:stdio, :eof)], is_binary(input), path <- String.split(input, <<0>>, trim: true) do
      IO.binwrite(:stdio, [json(dump(path)), ?\n])
    end

    :ok
  end

  defp dump(path) do
    with {:ok, bytes} <- File.read(path), {:ok, tree} <- parse(bytes) do
      walk(tree, @top)
    else
      {:error, {meta, message, token}} -> %{error: "line #{meta[:line]}: #{describe(message, token)}"}
      {:error, reason} -> %{error: to_string(:file.format_error(reason)), reason: "unreadable"}
      :not_utf8 -> %{error: "the file is not UTF-8"}
    end
  end

  defp parse(bytes) do
    source = bytes |> String.trim_leading("\uFEFF") |> String.replace(["\r\n", "\r"], "\n")
    options = [token_metadata: true, warnings: false, emit_warnings: false, literal_encoder: &encode/2]
    if String.valid?(source), do: Code.string_to_quoted(source, options), else: :not_utf8
  end

  # An atom has no line unless it is wrapped.
  defp encode(atom, meta) when is_atom(atom), do: {:ok, {:__atom__, meta, [atom]}}
  defp encode(literal, _), do: {:ok, literal}

  defp describe({prefix, suffix}, token), do: "#{prefix}#{token}#{suffix}"
  defp describe(message, token), do: "#{message}#{token}"

  defp walk({form, meta, [name, body]}, place) when is_map_key(@modules, form) do
    case segments(name) do
      # Its name is computed, so nothing in it has an owner that a tool could give.
      [] ->
        walk(body, inside(%{place | local: true}, place.owner))

      path ->
        outer = if match?({:__atom__, _, _}, name), do: [], else: place.owner
        own = module(@modules[form], path, outer, line(name, meta), place)
        [ending(own, meta) | walk(body, inside(place, outer ++ path))]
    end
  end

  # The functions of `defimpl Size, for: Map` belong to the module Size.Map.
  defp walk({:defimpl, meta, [name | options]}, place) do
    path = segments(name)

    target =
      case Enum.find(Enum.flat_map(options, &List.wrap/1), &match?({{:__atom__, _, [:for]}, _}, &1)) do
        {_, {:__MODULE__, _, _}} -> place.owner
        {_, target} -> segments(target)
        nil -> place.owner
      end

    own = if path == [], do: [], else: [module("implementation", path, [], line(name, meta), place)]
    named = Enum.map(own, &Map.put(ending(&1, meta), :aliases, [Enum.join(path ++ target, ".")]))
    # Tools also put its functions under the protocol's name, which is the one that they list it by.
    named ++ walk(options, Map.put(inside(place, path ++ target), :ownerAliases, Enum.take(path, -1)))
  end

  defp walk({form, meta, [head | body]}, place) when is_map_key(@callables, form) do
    own = callable(head, form, [], %{place | headerLine: place.headerLine || meta[:line]})
    Enum.map(own, &ending(&1, meta)) ++ walk(body, %{place | local: true, headerLine: nil})
  end

  defp walk({form, _, [fields]}, place) when form in [:defstruct, :defexception] and is_list(fields) do
    Enum.flat_map(fields, &struct_field(&1, place)) ++ walk(fields, %{place | conditional: true})
  end

  # These name a type, or a function that other modules define.
  defp walk({:@, _, [{form, _, [spec]}]}, place) when form in [:type, :typep, :opaque, :callback, :macrocallback] do
    for own <- callable(spec_head(spec), :def, [], place), do: Map.put(own, :debatable, true)
  end

  # A module attribute is how a constant is written.
  defp walk({:@, meta, [{name, _, [value]}]}, place) when is_atom(name) do
    own = if is_map_key(Module.reserved_attributes(), name), do: [], else: [ending(field(name, meta, place), meta)]
    own ++ walk(value, %{place | conditional: true})
  end

  # What a quote holds is defined only where it is expanded.
  defp walk({:quote, _, args}, place) when is_list(args), do: walk(args, %{place | local: true, tags: ["quoted"]})

  defp walk({:__block__, _, args}, place) when is_list(args) do
    {found, _} = Enum.flat_map_reduce(args, nil, &walk_statement(&1, &2, place))
    found
  end

  # `if`, `for` and `test` are macros like any other, so whatever a call holds is conditional.
  defp walk({call, _, args}, place) when is_list(args), do: walk([call | args], %{place | conditional: true})
  defp walk({left, right}, place), do: walk([left, right], place)
  defp walk(nodes, place) when is_list(nodes), do: Enum.flat_map(nodes, &walk(&1, place))
  defp walk(_, _), do: []

  # `header` is the line of the first of the attributes directly above.
  defp walk_statement({:@, meta, [{name, _, _}]} = node, header, place) when name in @header_attributes,
    do: {walk(node, place), header || meta[:line]}

  defp walk_statement({form, _, [_ | _]} = node, header, place) when is_map_key(@callables, form),
    do: {walk(node, %{place | headerLine: header}), nil}

  defp walk_statement(node, _, place), do: {walk(node, place), nil}

  defp spec_head({operator, _, [left, _]}) when operator in [:when, :"::"], do: spec_head(left)
  defp spec_head(head), do: head

  defp struct_field({:__atom__, meta, [name]}, place), do: [Map.put(field(name, meta, place), :endLine, meta[:line])]
  # The tree does not say where a longer default ends.
  defp struct_field({key, default}, place) when is_number(default) or default == [], do: struct_field(key, place)
  defp struct_field({key, {:__atom__, _, _}}, place), do: struct_field(key, place)
  defp struct_field({{:__atom__, meta, [name]}, _}, place), do: [field(name, meta, place)]
  defp struct_field(_, _), do: []

  defp field(name, meta, place), do: Map.put(definition(Atom.to_string(name), "field", meta[:line], [], place), :also, "field")

  # Older parsers do not say where the last `def f, do: …` of a block ends. It then has no last line.
  defp ending(definition, meta) do
    case meta[:end] || meta[:closing] || meta[:end_of_expression] do
      nil -> definition
      token -> Map.put(definition, :endLine, token[:line])
    end
  end

  defp callable({:when, _, [head, _]}, form, tags, place), do: callable(head, form, ["when clause" | tags], place)

  defp callable({name, meta, args}, form, tags, place) when is_atom(name) and name != :__atom__ and (name != :unquote or is_atom(args)) do
    {kind, own} = @callables[form]
    operator = is_list(args) and length(args) in 1..2 and Macro.operator?(name, length(args))
    multi_line = (meta[:closing][:line] || 0) > meta[:line]
    syntax = for {tag, true} <- [{"operator", operator}, {"multi-line signature", multi_line}], do: tag
    [definition(Atom.to_string(name), kind, meta[:line], own ++ tags ++ syntax, place)]
  end

  defp callable(_, _, _, _), do: []

  defp module(kind, path, outer, line, place) do
    {qualifiers, [name]} = Enum.split(path, -1)
    tags = if qualifiers == [], do: [], else: ["qualified name"]
    definition(name, kind, line, tags, %{place | owner: outer ++ qualifiers})
  end

  defp definition(name, kind, line, tags, place) do
    own = %{name: name, kind: kind, line: line, tags: place.tags ++ tags, owner: Enum.join(place.owner, ".")}
    place |> Map.merge(own) |> Map.reject(&(&1 in [owner: "", headerLine: nil, headerLine: line]))
  end

  defp inside(place, owner), do: Map.delete(%{place | owner: owner, depth: place.depth + 1}, :ownerAliases)

  defp segments({:__aliases__, _, parts}), do: for(part <- parts, is_atom(part), do: Atom.to_string(part))
  defp segments({:__atom__, _, [name]}), do: String.split(Atom.to_string(name), ".", trim: true)
  defp segments(_), do: []

  defp line({_, own, _}, meta), do: own[:line] || meta[:line]
  defp line(_, meta), do: meta[:line]

  # Elixir has JSON only from 1.18.
  defp json(map) when is_map(map), do: [?{, Enum.map_intersperse(map, ?,, &json/1), ?}]
  defp json({key, value}), do: [json(Atom.to_string(key)), ?:, json(value)]
  defp json(list) when is_list(list), do: [?[, Enum.map_intersperse(list, ?,, &json/1), ?]]
  defp json(text) when is_binary(text), do: [?", for(<<byte <- text>>, do: escape(byte)), ?"]
  defp json(value), do: to_string(value)

  defp escape(byte) when byte < 32 or byte in [?", ?\\], do: ["\\u00", Base.encode16(<<byte>>)]
  defp escape(byte), do: byte
end

Dump.main()
