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
      if (tree$line[node] < own$line) list(headerLine = tree$line[node]),
      if (isTRUE(own$debatable)) list(debatable = TRUE) else if (own$kind %in% c("variable", "field")) list(also = own$kind),
      list(endLine = max(own$line, tree$last_line[node]), tags = as.list(own$tags))
    )
  }
  found <- lapply(named, function(node) lapply(c(declared[node], declared[[node]]$aliases), describe, node))
  classes <- Filter(function(node) declared[[node]]$kind == "class", named)
  values <- c(variables(tree, c(functions, named)), unlist(lapply(classes, fields, tree = tree), recursive = FALSE))
  c(unlist(found, recursive = FALSE), lapply(values, function(own) describe(own, own$value)))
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

json <- function(value) {
  if (is.character(value)) {
    if (!grepl("[^A-Za-z0-9_. -]", value, perl = TRUE, useBytes = TRUE)) return(paste0('"', value, '"'))
    codes <- utf8ToInt(iconv(value, "UTF-8", "UTF-8", sub = "?"))
    plain <- codes >= 32 & !codes %in% utf8ToInt("\"\\")
    return(paste0('"', paste(ifelse(plain, intToUtf8(codes, multiple = TRUE), sprintf("\\u%04x", codes)), collapse = ""), '"'))
  }
  if (!is.list(value)) return(tolower(value))
  items <- vapply(value, json, "")
  if (is.null(names(value))) return(paste0("[", paste(items, collapse = ","), "]"))
  paste0("{", paste0('"', names(value), '":', items, collapse = ","), "}")
}
