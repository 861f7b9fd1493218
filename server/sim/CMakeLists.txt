wk_module(sim USES base entity world assets nav PRIVATE level_files)
