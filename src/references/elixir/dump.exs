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
  @top %{owner: [], depth: 0, local: false, conditional: false, tags: []}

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
    options = [token_metadata: true, warnings: false, emit_warnings: false]
    if String.valid?(source), do: Code.string_to_quoted(source, options), else: :not_utf8
  end

  defp describe({prefix, suffix}, token), do: "#{prefix}#{token}#{suffix}"
  defp describe(message, token), do: "#{message}#{token}"

  defp walk({form, meta, [name, body]}, place) when is_map_key(@modules, form) do
    case segments(name) do
      # Its name is computed, so nothing in it has an owner that a tool could give.
      [] ->
        walk(body, inside(%{place | local: true}, place.owner))

      path ->
        outer = if is_atom(name), do: [], else: place.owner
        [module(@modules[form], path, outer, line(name, meta), place) | walk(body, inside(place, outer ++ path))]
    end
  end

  # The functions of `defimpl Size, for: Map` belong to the module Size.Map.
  defp walk({:defimpl, meta, [name | options]}, place) do
    path = segments(name)

    target =
      case List.keyfind(Enum.flat_map(options, &List.wrap/1), :for, 0) do
        {:for, {:__MODULE__, _, _}} -> place.owner
        {:for, target} -> segments(target)
        nil -> place.owner
      end

    own = if path == [], do: [], else: [module("implementation", path, [], line(name, meta), place)]
    own ++ walk(options, inside(place, path ++ target))
  end

  defp walk({form, _, [head | body]}, place) when is_map_key(@callables, form) do
    callable(head, form, [], place) ++ walk(body, %{place | local: true})
  end

  # What a quote holds is defined only where it is expanded.
  defp walk({:quote, _, args}, place) when is_list(args), do: walk(args, %{place | local: true, tags: ["quoted"]})
  defp walk({:__block__, _, args}, place) when is_list(args), do: walk(args, place)
  # `if`, `for` and `test` are macros like any other, so whatever a call holds is conditional.
  defp walk({call, _, args}, place) when is_list(args), do: walk([call | args], %{place | conditional: true})
  defp walk({left, right}, place), do: walk([left, right], place)
  defp walk(nodes, place) when is_list(nodes), do: Enum.flat_map(nodes, &walk(&1, place))
  defp walk(_, _), do: []

  defp callable({:when, _, [head, _]}, form, tags, place), do: callable(head, form, ["when clause" | tags], place)

  defp callable({name, meta, args}, form, tags, place) when is_atom(name) and (name != :unquote or is_atom(args)) do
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
    place |> Map.merge(own) |> Map.reject(&(&1 == {:owner, ""}))
  end

  defp inside(place, owner), do: %{place | owner: owner, depth: place.depth + 1}

  defp segments({:__aliases__, _, parts}), do: for(part <- parts, is_atom(part), do: Atom.to_string(part))
  defp segments(name) when is_atom(name), do: String.split(Atom.to_string(name), ".", trim: true)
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
