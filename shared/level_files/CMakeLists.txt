wk_module(level_files USES base assets world)
