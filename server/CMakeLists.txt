wk_add_folders(.)

wk_program(welkin-server EXPORTS_API SOURCES main.c USES admin host)
