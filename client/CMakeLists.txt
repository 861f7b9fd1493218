wk_add_folders(.)

wk_program(welkin EXPORTS_API SOURCES main.c USES tools)
