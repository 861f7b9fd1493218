# Writes PAGE from the help of PROGRAM and its subcommands, so that options are described once.
cmake_path(GET PROGRAM FILENAME name)

function(add_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(help "${help}" PARENT_SCOPE)
  string(REPLACE "-" "\\-" help "${help}")
  set(text "${text}.nf\n${help}.fi\n" PARENT_SCOPE)
endfunction()

string(TOUPPER ${name} title)
set(text ".TH ${title} 6 \"\" \"Welkin ${VERSION}\"\n.SH NAME\n${name} \\- ${SUMMARY}\n.SH SYNOPSIS\n")
add_help()
string(REGEX MATCHALL "\n  [a-z]+" commands "${help}")
list(TRANSFORM commands STRIP)
foreach(command ${commands})
  string(APPEND text ".SS ${name} ${command}\n")
  add_help(${command})
endforeach()
file(WRITE ${PAGE} "${text}.SH EXIT STATUS
0 on success, 1 on bad input or failure, 2 on bad usage.
.SH FILES
Settings are in ~/.config/welkin, keys and bans in ~/.local/share/welkin, and caches in ~/.cache/welkin.
The XDG variables move them.
.SH SEE ALSO
The manual in /usr/share/doc/welkin.
")
