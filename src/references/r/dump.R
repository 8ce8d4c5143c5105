# Lists what R's parser says a file defines. It reads the parse table, since R's own tree has no lines for names.

CLASS_MAKERS <- c(R6Class = "R6", setRefClass = "reference class", setClass = "S4", new_class = "S7")
R6_SECTIONS <- c("public", "private", "active")
BRANCHES <- c("IF", "FOR", "WHILE", "REPEAT")

# One line of JSON: the file's definitions, or why it has none.
dump_file <- function(path) {
  bytes <- tryCatch(readBin(path, "raw", file.size(path)), condition = identity)
  if (!is.raw(bytes)) return(json(list(error = conditionMessage(bytes), reason = "unreadable")))
  parsed <- tryCatch(suppressWarnings(parse(text = as_text(bytes), keep.source = TRUE, encoding = "UTF-8")), error = identity)
  if (inherits(parsed, "error")) {
    return(json(list(error = sub("^<text>:([0-9]+):[0-9]+", "line \\1", sub("\n.*", "", conditionMessage(parsed))))))
  }
  found <- if (length(parsed) > 0) definitions(as_tree(utils::getParseData(parsed)))
  paste0("[", paste(vapply(found, json, ""), collapse = ","), "]")
}

as_text <- function(bytes) {
  text <- rawToChar(bytes)
  if (validUTF8(text)) Encoding(text) <- "UTF-8" else text <- iconv(text, "latin1", "UTF-8")
  gsub("\r\n?", "\n", sub("^\uFEFF", "", text))
}

# A node is a row number. Rows are in source order, so children are too.
as_tree <- function(table) {
  table <- table[table$token != "COMMENT", ]
  parent <- match(table$parent, table$id)
  rows <- seq_along(parent)
  list(token = table$token, text = table$text, line = table$line1, parent = parent, children = split(rows, factor(parent, rows)))
}

definitions <- function(tree) {
  functions <- tree$parent[tree$token %in% c("FUNCTION", "'\\\\'")]
  makers <- c(names(CLASS_MAKERS), "setGeneric", "new_generic", "setMethod", "setReplaceMethod")
  calls <- tree$parent[tree$parent[tree$token == "SYMBOL_FUNCTION_CALL" & tree$text %in% makers]]
  declared <- vector("list", length(tree$token))
  declared[functions] <- lapply(functions, function_declaration, tree = tree)
  declared[calls] <- lapply(calls, call_declaration, tree = tree)
  named <- which(vapply(declared, function(each) length(each$name) == 1 && nzchar(each$name), NA))
  describe <- function(own, node) {
    around <- ancestors(tree, node)
    owners <- c(unlist(lapply(declared[rev(intersect(around, named))], `[[`, "name")), own$of)
    openers <- vapply(around, function(outer) tree$token[tree$children[[outer]][1]], "")
    c(
      own[c("name", "kind", "line")],
      if (length(owners) > 0) list(owner = paste(owners, collapse = ".")),
      list(depth = length(owners), local = any(around %in% functions), conditional = any(openers %in% BRANCHES)),
      list(tags = as.list(own$tags))
    )
  }
  unlist(lapply(named, function(node) lapply(c(declared[node], declared[[node]]$aliases), describe, node)), recursive = FALSE)
}

# `of` is an owner that the definition names itself, as opposed to one that encloses it.
function_declaration <- function(tree, node) {
  parts <- tree$children[[node]]
  own <- argument_declaration(tree, node)
  if (is.null(own)) own <- assigned_declaration(tree, node)
  if (is.null(own$name)) return(NULL)
  multi_line <- tree$line[parts[tree$token[parts] == "')'"]] > own$line
  own$tags <- c(own$tags, if (tree$token[parts[1]] != "FUNCTION") "lambda", if (multi_line) "multi-line signature")
  # `a <- b <- function()` defines both.
  while (!is.na(target <- target_of(tree, node))) {
    node <- tree$parent[target]
    alias <- assigned_declaration(tree, node)
    if (!is.null(alias$name)) own$aliases <- c(own$aliases, list(alias))
  }
  own
}

assigned_declaration <- function(tree, node) {
  target <- target_of(tree, node)
  if (identical(callee_of(tree, target), "method")) {
    given <- arguments(tree, target)$values
    return(c(name_of(tree, given[1]), list(kind = "method", of = name_of(tree, given[2])$name, tags = "S7")))
  }
  name <- name_of(tree, target)
  c(name, list(kind = "function", tags = c(if (isTRUE(name$quoted)) "quoted name", if (!is.null(name$of)) "qualified name")))
}

argument_declaration <- function(tree, node) {
  call <- tree$parent[node]
  callee <- callee_of(tree, call)
  if (is.null(callee)) return(NULL)
  given <- arguments(tree, call)
  label <- name_of(tree, given$labels[match(node, given$values)])
  receiver <- name_of(tree, tree$children[[call]][1])$of
  if (callee == "methods" && !is.null(receiver)) return(c(label, list(kind = "method", of = receiver, tags = "reference class")))
  if (callee == "set" && !is.null(receiver) && isTRUE(string_of(tree, given$values[1])$name %in% R6_SECTIONS)) {
    return(c(string_of(tree, given$values[2]), list(kind = "method", of = receiver, tags = "R6")))
  }
  if (callee == "list") element_declaration(tree, call, label)
}

# A named element of list(): a method where a class is made of that list. Any other argument only names a parameter.
element_declaration <- function(tree, call, label) {
  system <- unname(CLASS_MAKERS[c(callee_of(tree, tree$parent[call]), "")[1]])
  section <- ""
  if (!is.na(system)) {
    outer <- arguments(tree, tree$parent[call])
    section <- c(name_of(tree, outer$labels[match(call, outer$values)])$name, "")[1]
  }
  if (system %in% "R6" || section == "methods") {
    return(c(label, list(kind = "method", tags = c(system, switch(section, private = "not public", active = "accessor")))))
  }
  c(label, list(kind = "function", of = name_of(tree, target_of(tree, call))$name, tags = "list element"))
}

call_declaration <- function(tree, node) {
  callee <- callee_of(tree, node)
  first <- string_of(tree, argument(tree, node, c("Class", "classname", "name", "f"), 1))
  variable <- name_of(tree, target_of(tree, node))[c("name", "line")]
  if (callee %in% c("setMethod", "setReplaceMethod")) {
    if (is.null(first)) return(NULL)
    signature <- argument(tree, node, "signature", 2)
    if (!is.null(callee_of(tree, signature))) signature <- arguments(tree, signature)$values[1]
    if (callee == "setReplaceMethod") first$name <- paste0(first$name, "<-")
    return(c(first, list(kind = "method", of = string_of(tree, signature)$name, tags = "S4")))
  }
  # Code refers to an S4 class or generic by its string, and to an R6 or S7 one by its variable.
  name <- if (startsWith(callee, "set") || is.null(variable)) first else variable
  system <- c(CLASS_MAKERS, setGeneric = "S4", new_generic = "S7")[[callee]]
  c(name, list(kind = if (callee %in% names(CLASS_MAKERS)) "class" else "generic", tags = system))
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
  at <- setdiff(which(!startsWith(tree$token[parts], "'") & lengths(tree$children[parts]) > 0), 1)
  list(values = parts[at], labels = ifelse(tree$token[parts[at - 1]] == "EQ_SUB", parts[pmax(at - 2, 1)], NA))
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

json <- function(value) {
  if (is.character(value)) {
    codes <- utf8ToInt(iconv(value, "UTF-8", "UTF-8", sub = "?"))
    plain <- codes >= 32 & !codes %in% utf8ToInt("\"\\")
    return(paste0('"', paste(ifelse(plain, intToUtf8(codes, multiple = TRUE), sprintf("\\u%04x", codes)), collapse = ""), '"'))
  }
  if (!is.list(value)) return(tolower(value))
  items <- vapply(value, json, "")
  if (is.null(names(value))) return(paste0("[", paste(items, collapse = ","), "]"))
  paste0("{", paste0('"', names(value), '":', items, collapse = ","), "}")
}
