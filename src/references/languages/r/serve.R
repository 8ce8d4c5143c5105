# Answers for each path on stdin, where a NUL ends each.
# Outside a UTF-8 locale, R rejects names that are not ASCII.
for (locale in c("C.UTF-8", "en_US.UTF-8")) {
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", locale))
}
for (script in strsplit(Sys.getenv("RECALL_R_SCRIPTS"), "\n")[[1]]) source(script)

input <- file("stdin", "rb")
while (length(path <- readBin(input, "character")) > 0) {
  writeLines(dump_file(path), useBytes = TRUE)
  flush(stdout())
}
