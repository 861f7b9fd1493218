wk_module(connection USES base assets entity mod world PRIVATE level_files net secure transfer)
