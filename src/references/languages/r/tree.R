# Reads R's parse table as a tree.

# A node is a row number. Rows are in source order, so children are too.
as_tree <- function(table) {
  table <- table[table$token != "COMMENT", ]
  parent <- match(table$parent, table$id)
  rows <- seq_along(parent)
  list(
    token = table$token, text = table$text, line = table$line1, last_line = table$line2,
    parent = parent, children = split(rows, factor(parent, rows))
  )
}

ancestors <- function(tree, node) {
  around <- integer()
  while (!is.na(node <- tree$parent[node])) around <- c(around, node)
  around
}

children <- function(tree, node) if (is.na(node)) integer() else tree$children[[node]]

# What a value is assigned to, through any brackets around it.
target_of <- function(tree, node) {
  parts <- children(tree, tree$parent[node])
  if (length(parts) != 3) return(NA)
  if (tree$token[parts[1]] == "'('") return(target_of(tree, tree$parent[node]))
  operator <- tree$text[parts[2]]
  if (operator %in% c("<-", "<<-", "=") && parts[3] == node) return(parts[1])
  if (operator %in% c("->", "->>") && parts[1] == node) parts[3] else NA
}

callee_of <- function(tree, node) {
  parts <- children(tree, node)
  if (length(parts) < 3 || tree$token[parts[2]] != "'('") return(NULL)
  head <- tree$children[[parts[1]]]
  head <- head[tree$token[head] == "SYMBOL_FUNCTION_CALL"]
  if (length(head) == 1) tree$text[head]
}

# A call's values, and the label of each or NA.
arguments <- function(tree, call) {
  parts <- tree$children[[call]]
  tokens <- tree$token[parts]
  position <- seq_along(parts)
  at <- position[position > 1 & !startsWith(tokens, "'") & lengths(tree$children[parts]) > 0]
  label_at <- at - 2
  label_at[tokens[at - 1] != "EQ_SUB"] <- NA
  list(values = parts[at], labels = parts[label_at])
}

argument <- function(tree, call, names, position) {
  given <- arguments(tree, call)
  labelled <- given$values[tree$text[given$labels] %in% names]
  if (length(labelled) > 0) return(labelled[1])
  # Each earlier parameter that is given by name moves the others up.
  earlier <- if (position > 1) sum(tree$text[given$labels] %in% "f") else 0
  given$values[is.na(given$labels)][position - earlier]
}

# The name that a node spells: `a`, "a", pkg::a, or b$a and b[["a"]], which are `of` b.
name_of <- function(tree, node) {
  if (is.na(node)) return(NULL)
  parts <- tree$children[[node]]
  if (length(parts) == 1) return(name_of(tree, parts))
  if (length(parts) == 0) return(token_name(tree, node))
  name <- switch(tree$token[parts[2]], NS_GET = , NS_GET_INT = , "'$'" = name_of(tree, parts[3]), LBB = string_of(tree, parts[3]))
  if (!is.null(name) && !startsWith(tree$token[parts[2]], "NS_GET")) name$of <- name_of(tree, parts[1])$name
  name
}

string_of <- function(tree, node) {
  parts <- children(tree, node)
  if (length(parts) == 1 && tree$token[parts] == "STR_CONST") token_name(tree, parts)
}

token_name <- function(tree, node) {
  text <- tree$text[node]
  # The table has "[1234 chars quoted with…]" in place of a long string.
  if (!grepl("^(SYMBOL|STR_CONST)", tree$token[node]) || startsWith(text, "[")) return(NULL)
  quoted <- grepl("[`'\"]$", text)
  list(name = if (quoted) as.character(str2lang(text)) else text, line = tree$line[node], quoted = quoted)
}
