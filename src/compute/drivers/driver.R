# Runs a page's chunks in order, and writes what each gives as lines of JSON. `docs/architecture.md` has the format.
# It needs base R alone, and keeps its own names out of the page's sight.
local(envir = new.env(parent = baseenv()), {
  folder <- commandArgs(trailingOnly = TRUE)[1]
  max_rows <- 60
  # A larger variable is kept only if the page names it.
  usual_values <- 2000
  max_values <- 1e6
  # These hand back what they are given, so a typed number is still typed after them.
  carriers <- c(
    "(", "c", "list", "round", "signif", "abs", "format", "formatC", "prettyNum", "sprintf", "paste", "paste0", "print",
    "as.numeric", "as.integer", "as.character", "identity", "return", "{", "matrix", "data.frame", "tibble", "I"
  )

  if (!l10n_info()$`UTF-8`) Sys.setlocale("LC_CTYPE", "C.UTF-8")
  page <- globalenv()
  results <- file(file.path(folder, "results.jsonl"), "wb")
  typed_names <- character()
  chunk_of <- list()
  chunk_options <- list()
  first_defaults <- NULL

  read_text <- function(name) readLines(file.path(folder, name), encoding = "UTF-8", warn = FALSE)

  quoted <- function(texts) {
    texts <- iconv(enc2utf8(as.character(texts)), "UTF-8", "UTF-8", sub = "?")
    for (pair in list(c("\\", "\\\\"), c('"', '\\"'), c("\n", "\\n"), c("\t", "\\t"), c("\r", "\\r"), c("\033", "\\u001b"))) {
      texts <- gsub(pair[1], pair[2], texts, fixed = TRUE)
    }
    sprintf('"%s"', gsub("[\001-\037]", "", texts))
  }
  json_list <- function(items) sprintf("[%s]", paste(items, collapse = ","))
  json_object <- function(members) sprintf("{%s}", paste(sprintf("%s:%s", quoted(names(members)), unlist(members)), collapse = ","))
  json_flag <- function(holds) if (holds) "true" else "false"

  emit <- function(kind, json) {
    writeLines(sprintf('{"%s":%s}', kind, json), results, useBytes = TRUE)
    flush(results)
  }

  is_assignment <- function(expr) is.call(expr) && is.name(expr[[1]]) && as.character(expr[[1]]) %in% c("<-", "=", "<<-")

  # Whether an expression only hands back what the author typed.
  is_typed <- function(expr) {
    if (is.name(expr)) return(as.character(expr) %in% c(typed_names, "", "T", "F"))
    if (!is.call(expr)) return(TRUE)
    name <- deparse(expr[[1]])[1]
    parts <- as.list(expr)[-1]
    is_neutral <- function(side, signs, neutral) name %in% signs && identical(parts[[side]], neutral)
    is_idle <- length(parts) == 2 && (is_neutral(2, c("+", "-"), 0) || is_neutral(2, c("*", "/", "^"), 1) || is_neutral(1, "+", 0) || is_neutral(1, "*", 1))
    if (name %in% c("[", "[[", "$")) return(is_typed(parts[[1]]))
    if (name == "function") return(is_typed(parts[[2]]))
    name %in% typed_names || ((name %in% carriers || is_idle || (name == "-" && length(parts) == 1)) && all(vapply(parts, is_typed, TRUE)))
  }

  assigned <- function(expr) {
    if (!is.call(expr)) return(character())
    if (identical(expr[[1]], quote(`function`))) return(if ("<<-" %in% all.names(expr)) assigned(expr[[3]]) else character())
    own <- if (is_assignment(expr) || identical(expr[[1]], quote(`for`))) all.vars(expr[[2]])[1]
    c(own, unlist(lapply(Filter(is.call, as.list(expr)[-1]), assigned)))
  }

  # Keeps track of which chunk last changed each variable, and of those that hold only typed numbers.
  note_names <- function(expr, index) {
    changed <- stats::na.omit(assigned(expr))
    holds_typed <- is_assignment(expr) && is.name(expr[[2]]) && is_typed(expr[[3]])
    typed_names <<- c(setdiff(typed_names, changed), if (holds_typed) changed[1])
    chunk_of[changed] <<- index
  }

  cells <- function(values) {
    if (is.list(values)) return(vapply(values, function(value) cells(paste(format(value), collapse = ", ")), ""))
    if (inherits(values, c("bigz", "bigq", "fractions"))) return(sprintf('{"number":%s}', quoted(as.character(values))))
    found <- if (is.logical(values)) sprintf('{"flag":%s}', tolower(values))
      else if (is.numeric(values)) sprintf(ifelse(is.finite(values) & abs(values) < 2^53 & values %% 1 == 0, '{"number":"%.0f"}', '{"float":"%.15g"}'), as.numeric(values))
      else sprintf('{"text":%s}', quoted(values))
    as.character(ifelse(is.na(values), '{"text":"NA"}', found))
  }

  as_json <- function(value) {
    if (is.list(value)) {
      items <- lapply(value, as_json)
      return(if (is.null(names(value)) || !all(nzchar(names(value)))) json_list(items) else json_object(items))
    }
    if (is.null(value) || !is.atomic(value)) return("null")
    if (length(dim(value)) == 2) return(json_list(vapply(seq_len(nrow(value)), function(row) as_json(as.list(unname(value[row, ]))), "")))
    items <- if (is.logical(value)) tolower(value) else if (is.numeric(value)) sprintf("%.15g", as.numeric(value)) else quoted(as.character(value))
    items[is.na(value) | items %in% c("Inf", "-Inf")] <- "null"
    if (length(items) == 1) items else json_list(items)
  }

  show_table <- function(frame, typed) {
    shown <- as.data.frame(frame)[seq_len(min(nrow(frame), max_rows)), , drop = FALSE]
    shown <- do.call(data.frame, c(as.list(shown), check.names = FALSE, list(row.names = row.names(shown))))
    columns <- lapply(shown, cells)
    if (.row_names_info(frame) > 0) columns <- c(stats::setNames(list(cells(row.names(shown))), ""), columns)
    rows <- if (nrow(shown) > 0) sprintf("[%s]", do.call(paste, c(unname(columns), sep = ",")))
    emit("table", json_object(list(
      columns = json_list(quoted(names(columns))), rows = json_list(rows), is_cut = json_flag(nrow(frame) > max_rows), is_typed = json_flag(typed)
    )))
  }

  show_value <- function(value, typed) {
    if (inherits(value, "knit_image_paths")) for (path in value) emit("image", quoted(path))
    else if (inherits(value, c("knitr_kable", "knit_asis"))) emit("markdown", quoted(paste(value, collapse = "\n")))
    else if (inherits(value, c("htmlwidget", "shiny.tag", "shiny.tag.list", "shiny.appobj"))) emit("widget", "null")
    else if (is.data.frame(value) && ncol(value) > 0 && !inherits(value, "anova")) show_table(value, typed)
    else if (isS4(value)) methods::show(value)
    # The page's own methods are found only from there.
    else eval(quote(print(value)), list(value = value), page)
  }

  # What is printed goes to a file, whose size the build watches, and is passed on after each expression.
  printed <- file.path(folder, "printed.txt")
  capture <- function(action) {
    connection <- file(printed, "w")
    sink(connection)
    on.exit({
      sink()
      close(connection)
      size <- file.size(printed)
      if (size > 0) emit("output", quoted(readChar(printed, size, useBytes = TRUE)))
    })
    withCallingHandlers(action,
      warning = function(warning) {
        if (getOption("warn") >= 0) emit("warning", quoted(sprintf("Warning: %s\n", conditionMessage(warning))))
        tryInvokeRestart("muffleWarning")
      },
      message = function(message) {
        emit("message", quoted(conditionMessage(message)))
        tryInvokeRestart("muffleMessage")
      }
    )
  }

  option <- function(name, usual) if (is.null(chunk_options[[name]])) usual else chunk_options[[name]]

  open_device <- function(...) {
    size <- list(width = option("fig-width", 5), height = option("fig-height", 3.6), pointsize = 11)
    if (identical(option("fig-format", ""), "png")) do.call(grDevices::png, c(file.path(folder, "plot%03d.png"), size, units = "in", res = 200))
    else do.call(grDevices::svg, c(file.path(folder, "plot%03d.svg"), size, bg = "transparent"))
  }

  show_plots <- function() {
    grDevices::graphics.off()
    for (name in sort(list.files(folder, "^plot"))) {
      path <- file.path(folder, name)
      bytes <- readBin(path, "raw", file.size(path))
      unlink(path)
      if (endsWith(name, "png")) emit("bitmap", quoted(paste(bytes, collapse = "")))
      else if (length(grepRaw("<(path|use|image)", bytes))) emit("plot", quoted(rawToChar(bytes)))
    }
  }

  # What `knitr::opts_chunk$set` has changed.
  defaults <- function() {
    if (is.null(first_defaults)) return(list())
    now <- knitr::opts_chunk$get()
    now <- now[!mapply(identical, now, first_defaults[names(now)]) & vapply(now, is.atomic, TRUE)]
    stats::setNames(now, sub("^dev$", "fig-format", gsub(".", "-", names(now), fixed = TRUE)))
  }

  # A chunk's own options win over knitr's defaults, and those over the page's.
  read_options <- function(fields) {
    is_of_page <- startsWith(fields, "page:")
    values <- lapply(sub("^[^=]*=", "", fields), function(text) eval(parse(text = text), page))
    names(values) <- sub("^page:", "", sub("=.*", "", fields))
    emit("options", json_object(list(defaults = json_object(lapply(defaults(), as_json)), own = json_object(lapply(values[!is_of_page], as_json)))))
    chunk_options <<- utils::modifyList(utils::modifyList(values[is_of_page], defaults()), values[!is_of_page])
  }

  run <- function(index, is_inline) {
    line <- 1
    attempt <- function(action) {
      error <- tryCatch({ capture(action); NULL }, error = identity)
      if (is.null(error)) return()
      call <- conditionCall(error)
      where <- if (is.null(call) || identical(call[[1]], quote(eval)) || identical(call[[1]], quote(parse))) "" else paste(" in", deparse(call)[1])
      message <- sprintf("Error%s: %s", where, conditionMessage(error))
      if (isTRUE(option("error", FALSE))) return(emit("error", quoted(paste0(message, "\n"))))
      if (startsWith(conditionMessage(error), "<text>:")) line <- as.integer(sub("^<text>:([0-9]+).*", "\\1", conditionMessage(error)))
      emit("failure", json_object(list(message = quoted(message), step = index, line = line)))
      quit("no")
    }
    exprs <- expression()
    attempt(read_options(steps[[index + 1]][-1]))
    if (is_inline) chunk_options$error <<- FALSE
    else if (isFALSE(option("eval", TRUE))) return()
    attempt(exprs <- parse(text = read_text(paste0(index, ".code")), keep.source = TRUE, encoding = "UTF-8"))
    for (at in seq_along(exprs)) {
      expr <- exprs[[at]]
      line <- attr(exprs, "srcref")[[at]][1]
      attempt({
        typed <- is_typed(expr)
        result <- withVisible(eval(expr, page))
        if (!is_inline && result$visible) show_value(result$value, typed)
        if (is_inline && at == length(exprs) && result$visible) {
          used <- unlist(chunk_of[intersect(all.names(expr), names(chunk_of))])
          value <- if (is.list(result$value)) unlist(result$value) else result$value
          emit("value", json_object(list(cells = json_list(cells(value)), is_typed = json_flag(typed), step = if (length(used)) max(used) else "null")))
        }
      })
      note_names(expr, index)
    }
    show_plots()
  }

  write_variables <- function(wanted) {
    for (name in sort(enc2utf8(ls(page)), method = "radix")) {
      value <- get(name, page)
      if (!is.atomic(value) && !(is.list(value) && (is.data.frame(value) || !is.object(value) || name %in% wanted))) next
      json <- if (utils::object.size(value) < 8 * 10 * max_values) tryCatch({
        if (length(unlist(value, use.names = FALSE)) <= if (name %in% wanted) max_values else usual_values) as_json(value)
      }, error = function(error) NULL)
      step <- if (is.null(chunk_of[[name]])) "null" else chunk_of[[name]]
      if (!is.null(json)) emit("variable", json_object(list(name = quoted(name), value = json, is_typed = json_flag(name %in% typed_names), step = step)))
      else if (!name %in% wanted) emit("omitted", quoted(name))
    }
  }

  # Code that asks knitr what it is writing is told HTML.
  setHook(packageEvent("knitr", "onLoad"), function(...) {
    knitr::opts_knit$set(rmarkdown.pandoc.to = "html", out.format = "markdown")
    first_defaults <<- knitr::opts_chunk$get()
  })
  options(device = open_device, width = 70)
  steps <- strsplit(read_text("steps.tsv"), "\t", fixed = TRUE)
  for (index in seq_along(steps) - 1L) {
    emit("step", index)
    run(index, steps[[index + 1]][1] == "inline")
  }
  write_variables(read_text("wanted.txt"))
  emit("end", "null")
})
