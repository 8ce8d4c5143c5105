# What a file defines besides functions and classes. Each has the node of its `value`.

FIELD_SECTIONS <- c("public", "private", "fields", "slots", "representation", "properties")

# The assignments outside any function or call. Only the first to each name defines it, though some tools list all.
# `defined` holds the values that are something more.
variables <- function(tree, defined) {
  assignments <- tree$parent[tree$token %in% c("LEFT_ASSIGN", "EQ_ASSIGN", "RIGHT_ASSIGN")]
  found <- lapply(Filter(function(node) is_top_level(tree, node), assignments), function(node) {
    sides <- tree$children[[node]][c(1, 3)]
    value <- sides[!is.na(vapply(sides, function(side) as.integer(target_of(tree, side)), 0L))][1]
    if (is.na(value)) return(NULL)
    name <- name_of(tree, setdiff(sides, value))
    if (is.null(name) || !is.null(name$of) || !nzchar(name$name) || innermost_value(tree, value) %in% defined) return(NULL)
    c(name, list(kind = "variable", value = value))
  })
  found <- Filter(Negate(is.null), found)
  Map(function(own, again) c(own, list(debatable = again)), found, duplicated(vapply(found, `[[`, "", "name")))
}

is_top_level <- function(tree, node) {
  while (!is.na(node <- tree$parent[node])) {
    parts <- tree$token[tree$children[[node]]]
    if (!parts[1] %in% BRANCHES && identical(parts[2], "'('")) return(FALSE)
  }
  TRUE
}

# The `f` of `(f)` and of `b <- f`.
innermost_value <- function(tree, node) {
  for (part in children(tree, node)) {
    if (lengths(tree$children[part]) > 0 && !is.na(target_of(tree, part))) return(innermost_value(tree, part))
  }
  node
}

# The named elements, other than functions, of the lists that a class is made of.
fields <- function(tree, class) {
  given <- arguments(tree, class)
  callees <- vapply(given$values, function(value) c(callee_of(tree, value), "")[1], "")
  is_section <- callees == "representation" | (callees %in% c("list", "c") & tree$text[given$labels] %in% FIELD_SECTIONS)
  found <- lapply(given$values[is_section], function(section) {
    elements <- arguments(tree, section)
    Map(function(label, value) {
      name <- name_of(tree, label)
      is_function <- tree$token[tree$children[[value]][1]] %in% c("FUNCTION", "'\\\\'")
      if (!is.null(name) && nzchar(name$name) && !is_function) c(name, list(kind = "field", value = value))
    }, elements$labels, elements$values)
  })
  Filter(Negate(is.null), unlist(found, recursive = FALSE))
}
