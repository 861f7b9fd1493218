wk_module(platform USES base PRIVATE sdl sdl_mixer sdl_ttf)

find_path(WELKIN_FONT_FOLDER DejaVuSans.ttf REQUIRED DOC "The folder of the DejaVu fonts"
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
target_compile_definitions(platform PRIVATE WK_FONT_FOLDER="${WELKIN_FONT_FOLDER}")
