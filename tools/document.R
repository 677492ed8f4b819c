# Writes NAMESPACE and man/ from the roxygen comments, without compiling.

suppressMessages(roxygen2::roxygenise(load_code = "source"))
