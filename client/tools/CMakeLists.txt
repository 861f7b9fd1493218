# Each NAME_command.c is the subcommand NAME.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.c)
list(TRANSFORM commands REPLACE "(.*)_command.c" "X(\\1)")
list(JOIN commands " " commands)
file(CONFIGURE OUTPUT generated/command_list.h CONTENT "#define WK_EACH_COMMAND(X) ${commands}\n")

wk_module(tools USES base)
target_include_directories(tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# Tools may use all of shared/ and client/, but of the server only its host.
get_property(modules GLOBAL PROPERTY WK_MODULES)
list(FILTER modules EXCLUDE REGEX "^(sim|game|admin|convert.*|tools)$")
wk_link(tools PRIVATE ${modules})
